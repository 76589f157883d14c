# Read by each of the action's shell steps. What it sets lasts for that step alone.

# The Python that the action sets up finds its own library only in GitHub's hosted tool cache, so not in a container
# or on a self-hosted runner.
if [ -n "${PRIVATE_PYTHON:-}" ]; then
  LD_LIBRARY_PATH="$(dirname "$(dirname "$PRIVATE_PYTHON")")/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
  export LD_LIBRARY_PATH
fi

# In a container the runner's user owns the checkout, and actions/checkout trusts it only during its own step.
# Trust the repository that holds this folder, if it is in the workspace, and keep the user's other git settings.
workspace=$(cd "${GITHUB_WORKSPACE:-.}" && pwd -P)
checkout=$(pwd -P)
while [ ! -e "$checkout/.git" ] && [ "$checkout" != / ]; do
  checkout=$(dirname "$checkout")
done
if [[ -e "$checkout/.git" && ! -O "$checkout" && "$checkout/" == "$workspace/"* ]]; then
  mkdir -p "$RUNNER_TEMP"
  settings=$(mktemp "$RUNNER_TEMP/blast-gate-git.XXXXXX")
  git config --file "$settings" include.path "${GIT_CONFIG_GLOBAL:-${HOME:-}/.gitconfig}"
  git config --file "$settings" safe.directory "$checkout"
  export GIT_CONFIG_GLOBAL=$settings
fi
