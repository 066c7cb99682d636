"""`--command` and `--plugin` against stand-ins that hold to the source of tt-mlir and tt-xla."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from compiler.dialects.text import parse_module
from compiler.ir.chip import WORMHOLE
from compiler.options import CompileOptions
from harness.campaign.cpu import uncounted_seconds
from harness.targets.compilers.command import Command
from harness.targets.compilers.command_line import CommandLine
from harness.targets.compilers.tt_options import FLAGS
from harness.targets.process.sandbox import Sandbox
from harness.targets.process.tt_plugin import TtPlugin
from harness.targets.protocol import CompilerError, FailureKind, TargetError
from tests.harness.campaign.running import tilefuzz
from tests.harness.targets import strict_opt
from tests.harness.targets.test_command import COMPILE, MODEL, script
from tests.sampling import function_of

OPT = f"{shlex.quote(sys.executable)} {shlex.quote(strict_opt.__file__)} {{pipeline}}"
STABLEHLO = function_of("%0 = stablehlo.negate %x : T")


def check(text, *options, command=OPT):
    Path("model.mlir").write_text(text)
    return tilefuzz("check", "model.mlir", "--command", command, *options)


def test_one_command_learns_the_dialect_the_level_and_the_mesh(monkeypatch):
    monkeypatch.setenv("STRICT_OPT_LOG", os.path.abspath("log"))
    assert check(MODEL, "-O", 1, "--option", "math_fidelity=ttnn_default") == 0
    assert check(STABLEHLO, "--mesh", "1x2") == 0
    calls = [json.loads(line) for line in Path("log").read_text().splitlines()]
    assert list(calls[0]) == [strict_opt.TTNN]
    assert calls[0][strict_opt.TTNN]["optimization-level"] == "1"
    assert calls[-1][strict_opt.TTNN]["mesh-shape"] == "1,2"


def test_each_drawn_option_is_one_that_the_pipeline_has():
    line, entry = CommandLine(OPT), parse_module(STABLEHLO).entry
    for name, values in FLAGS.items():
        for value in set(values):
            flags = line.words(entry, CompileOptions().with_settings({name: value}))[2:]
            strict_opt.check(strict_opt.pipelines_in(flags, None), STABLEHLO, None)


@pytest.mark.parametrize(
    ("lacks", "options", "said"),
    [
        ("OPMODEL", ("-O", 2), "TTMLIR_ENABLE_OPMODEL=ON"),
        ("STABLEHLO", (), "TTMLIR_ENABLE_STABLEHLO=ON"),
        ("", ("--mesh", "2x1"), "Mesh is not valid"),
    ],
)
def test_what_a_build_lacks_is_no_finding(lacks, options, said, monkeypatch, capsys):
    monkeypatch.setenv("STRICT_OPT_LACKS", lacks)
    assert check(STABLEHLO, *options) == 3
    assert said in capsys.readouterr().out


def test_a_wrapper_gets_each_value_and_can_take_two_by_one():
    script(f'echo "$1 $2 $3" > {Path.cwd()}/seen; exec {COMPILE} "$4"')
    assert check(STABLEHLO, "--mesh", "2x1", "-O", 1, command="./compiler {dialect} -O{level} {mesh}") == 0
    assert Path("seen").read_text() == "stablehlo -O1 2x1\n"


def test_campaigns_vary_only_what_the_command_can_learn():
    plain, whole = CommandLine("sh -c 'echo ${level}'"), CommandLine("sh {pipeline}=enable-trace=true")
    assert (plain.choices, plain.meshes, plain.takes_stablehlo) == ({}, ("1x1",), False)
    assert set(whole.choices) == {"optimization_level", *FLAGS} - {"enable_trace"}
    assert set(whole.meshes) == {"1x1", "1x2", "2x1", "2x2"}
    with pytest.raises(TargetError, match="a word of its own"):
        CommandLine("sh -c 'opt {pipeline}'")


@pytest.mark.parametrize("flag", ["{pipeline}", strict_opt.TTNN])
def test_a_relative_path_works_in_any_option(flag, monkeypatch):
    Path("my builds").mkdir()
    monkeypatch.chdir("my builds")
    for name in ("n150.ttsys", "1"):
        Path(name).touch()
    line = CommandLine(f"sh '{flag}=system-desc-path=n150.ttsys optimization-level=1'")
    given = strict_opt.pipelines_in(line.words(parse_module(MODEL).entry, CompileOptions())[1:], None)
    assert given[strict_opt.TTNN]["system-desc-path"] == os.path.abspath("n150.ttsys")
    assert given[strict_opt.TTNN]["optimization-level"] == "1"


def test_a_mocked_wormhole_gets_the_l1_of_a_card():
    mocked = f"{COMPILE} $1 | sed 's/l1_unreserved_base = 99104/l1_unreserved_base = 1024/g'"
    with closing(Command(script(mocked)[-1])) as command:
        assert command.compile(parse_module(MODEL), CompileOptions()).program.chip == WORMHOLE


def test_a_campaign_cuts_a_long_search_short_and_calls_it_no_hang(monkeypatch):
    monkeypatch.setenv("TILEFUZZ_COMPILE_SECONDS", "0.05")
    module, options = parse_module(MODEL), CompileOptions(optimization_level=2)
    with closing(Command(script("sleep 100")[-1] + " {level}")) as command:
        brief = command.variant_compiler()(module, options)
        assert "longer than a campaign waits" in brief.program.execution().unchecked
        assert brief.took_shortcut
        assert command.compile(module, options).program.failure.kind == FailureKind.HANG
        assert command.variant_compiler()(module, CompileOptions()).program.failure.kind == FailureKind.HANG


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_compiler_counts_towards_the_cpu_time_once(is_killed):
    # The parent must stay idle even if its child is killed first.
    busy = "import os, time\nos.fork() and time.sleep(100)\nwhile time.process_time() < 0.3: pass"
    with closing(Sandbox()) as sandbox:
        uncounted_seconds(children=True)
        sandbox.start([sys.executable, "-c", f"{busy}\nopen('done', 'w')\ntime.sleep(100)"], {})
        while not (sandbox.folder / "done").exists():
            time.sleep(0.05)
        if is_killed:
            sandbox.stop()
        uncounted_seconds(children=False)
        assert uncounted_seconds(children=True) > 0.25
    assert 0 <= uncounted_seconds(children=True) < 0.25


# Like tt-xla, it needs tt-metal's root, and its descriptor if one is named. It answers each compilation with
# an error that holds that root and the number of partitions.
PLUGIN = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static char said[4096];
static void *nothing(size_t *args) { return 0; }
static void *message(size_t *args) { args[3] = (size_t)said; args[4] = strlen(said); return 0; }
static void *create(size_t *args) {
  char *desc = getenv("TT_COMPILE_ONLY_SYSTEM_DESC");
  if (!getenv("TT_METAL_RUNTIME_ROOT")) return strcpy(said, "Root Directory is not set.");
  if (strstr(getenv("TT_METAL_MOCK_CLUSTER_DESC_PATH"), "cluster-4")) abort();
  return desc && access(desc, R_OK) ? strcpy(said, "no descriptor") : 0;
}
static void *compile(size_t *args) {
  char *proto = (char *)args[4];
  int chips = proto[0] == (3 << 3 | 2) && proto[2] == 5 << 3 ? proto[3] : 0;
  sprintf(said, "%s for %d chips", getenv("TT_METAL_RUNTIME_ROOT"), chips);
  return said;
}
static void *api[128] = {(void *)1024, 0, 0, 0, (void *)(114L << 32), nothing, message, 0, nothing,
                         [15] = create, [25] = compile};
void *GetPjrtApi(void) { return api; }
"""


@pytest.fixture
def library(monkeypatch):
    if shutil.which("cc") is None:
        pytest.skip("needs a C compiler")
    monkeypatch.delenv("TT_METAL_RUNTIME_ROOT", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("cache"))
    path = Path("tt-xla/build/lib/pjrt_plugin_tt.so")
    path.parent.mkdir(parents=True)
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", path], input=PLUGIN, text=True, check=True)
    return str(path)


def answer(plugin, chips, dumping=False, args=""):
    with pytest.raises(CompilerError) as raised:
        plugin.compile(f"mhlo.num_partitions = {chips} @main({args})", {"optimization_level": "0"}, dumping)
    return raised.value


@pytest.mark.parametrize(
    "root", ["build/lib/tt-metal", "third_party/tt-mlir/src/tt-mlir/third_party/tt-metal/src/tt-metal"]
)
def test_a_plugin_finds_its_runtime_and_its_descriptor(library, root, monkeypatch):
    Path("tt-xla", root).mkdir(parents=True)
    Path("n300.ttsys").touch()
    monkeypatch.setenv("TT_COMPILE_ONLY_SYSTEM_DESC", "n300.ttsys")
    with closing(TtPlugin(library)) as plugin:
        assert plugin.is_compile_only
        assert f"{Path('tt-xla', root).absolute()} for 2 chips" in str(answer(plugin, 2))
        assert "for 1 chips" in str(answer(plugin, 2, args="%x"))
        refusal = answer(plugin, 4)
        assert refusal.failure is None
        assert "does not start on 4 mocked chips" in str(refusal)


def test_a_plugin_without_its_runtime_says_what_to_set(library):
    with pytest.raises(TargetError, match="set TT_METAL_RUNTIME_ROOT"):
        TtPlugin(library)


def test_a_change_of_settings_keeps_the_clients_that_have_started(library, monkeypatch):
    monkeypatch.setenv("TT_METAL_RUNTIME_ROOT", ".")
    with closing(TtPlugin(library)) as plugin:
        forks = []
        for _ in range(2):
            for chips, dumping in ((1, True), (2, False), (1, False)):
                assert f"{Path.cwd()} for {chips} chips" in str(answer(plugin, chips, dumping))
            pid = plugin.worker._process.pid
            forks.append(Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    assert forks[0] == forks[1]
    assert len(forks[0]) == 3
