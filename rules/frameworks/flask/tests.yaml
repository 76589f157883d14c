languages: [python]
follows_redirects: '\bfollow_redirects\s*=\s*(?!False)'
runs_programs: '\btest_cli_runner\b'
