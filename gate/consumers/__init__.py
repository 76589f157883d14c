"""Other checkouts that use this repository's packages or routes, judged as if they took a change.

This repository is the *provider*. Its files are laid into the consumer's tree, once as at the base and once as at the
head, and that pair is analysed as any change is. So a consumer meets the same resolver and the same rules.

`checkouts` opens them, `joining` makes the pair, `hosts` tells which requests are for the provider, and `judging`
gives each consumer's section of the report.
"""
