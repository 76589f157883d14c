# How each language's tests start a program.
languages: [python, typescript, java, csharp, go, rust]
runs_programs: >-
  \b(subprocess\.(run|call|check_\w+|Popen)|runpy\.run_\w+|pexpect\.spawn|CliRunner|exec(File)?Sync|execFile|execa\w*|spawn(Sync)?|ProcessBuilder|Process\.Start|exec\.Command\w*|Command[:.]+(new|cargo_bin))\(|CARGO_BIN_EXE
