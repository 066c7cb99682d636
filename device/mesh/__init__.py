"""Several chips. All run one function, so types, rules and memory are alike on each; values differ."""
