"""The subcommands of `evaluate`.

Each module has `HELP`, `add_arguments(parser)` and `run(options, progress) -> Results`.
`evaluate` itself adds `--json` and `--report`. The modules load for `--help` too, so they
import their algorithms inside `run`.
"""
