from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / f"{name}.mlir").read_text()


def function_of(*ops, args="%x: T", type_="tensor<4xf32>", result="T", name="main"):
    """A function that returns its last op's result. `T` stands for `type_`."""
    returned = ops[-1].split(" = ")[0] if ops else "%x"
    lines = [f"func.func @{name}({args}) -> {result} {{", *ops, f"return {returned} : {result}", "}\n"]
    return "\n".join(lines).replace("T", type_)
