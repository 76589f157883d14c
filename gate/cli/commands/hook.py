"""`blast-gate hook`."""

import os
import sys

import click

from gate.cli import common
from gate.hooks import HOOKS, Hook

_NO_REFS = (
    "blast-gate: warning: no ref was listed, so HEAD is judged in place of what is pushed. If a hook manager keeps "
    "git's input, run 'blast-gate install' to have it passed on."
)


@click.command("hook", short_help="Judge a push or a commit. The installed hooks call this.")
@click.argument("name", type=click.Choice(HOOKS))
@click.argument("arguments", nargs=-1)
def command(name: Hook, arguments: tuple[str, ...]) -> int:
    """Run as the git hook NAME, with the ARGUMENTS and standard input that git gives it.

    Run by hand on a terminal, pre-push judges the commits of HEAD that no remote has.
    """
    try:
        from gate.hooks import run

        return run.pre_commit(common.open_repo()) if name == "pre-commit" else _pre_push(arguments)
    except Exception as error:
        action = name.removeprefix("pre-")
        error.add_note(f"The {action} was stopped unjudged. To skip the hooks once: git {action} --no-verify")
        raise


def _pre_push(arguments: tuple[str, ...]) -> int:
    from gate.hooks import run
    from gate.hooks.updates import Update, framework_update, parse_updates

    piped = sys.stdin is not None and not sys.stdin.isatty()
    updates = parse_updates(sys.stdin.buffer.read()) if piped else []
    repo = common.open_repo()
    remote = arguments[0] if arguments else os.environ.get("PRE_COMMIT_REMOTE_NAME", "")
    url = arguments[1] if arguments[1:] else os.environ.get("PRE_COMMIT_REMOTE_URL", "")
    if not updates and (update := framework_update(os.environ)):
        updates = [update]
    elif not updates:
        by_hand = not arguments and (not piped or "PRE_COMMIT" in os.environ)
        if not by_hand:
            from gate.hooks.installation import is_installed

            if arguments and is_installed(repo, "pre-push"):
                run.nothing_to_judge("every ref is up to date")
                return 0
            click.echo(_NO_REFS, err=True)
        head, remotes = repo.find("HEAD"), repo.git.text("remote").split()
        if not head or not (remotes or repo.refs("refs/remotes")):
            run.nothing_to_judge("there is no remote; 'blast-gate check' needs none" if head else "there is no commit")
            return 0
        updates = [Update("HEAD", head, "", None)]
        remote = remote or min(remotes, key=lambda name: name != "origin", default="")
    return run.pre_push(repo, remote, updates, url)
