#!/usr/bin/env bash
# Runs the plugin's commands as its files give them. Claude Code itself is not run.
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../tools.sh"
plugin=$repository/editors/claude-code

command -v jq >/dev/null || debian_tools jq
new_home
hook=$(jq -er '.hooks.PreToolUse[0].hooks[0].command' "$plugin/hooks/hooks.json")
matcher=$(jq -er '.hooks.PreToolUse[0].matcher' "$plugin/hooks/hooks.json")

# expect NAME ACTUAL EXPECTED
expect() {
  if [ "$2" != "$3" ]; then
    printf 'FAIL %s\nexpected: %s\nactual:   %s\n' "$1" "$3" "$2" >&2
    exit 1
  fi
  echo "ok   $1"
}

# send FOLDER MESSAGE: all that the hook prints with only FOLDER on PATH, and its status unless that is 0.
send() {
  local call
  call=$(jq -n --arg cwd "$home/ferry" --arg message "$2" \
    '{cwd: $cwd, tool_name: "SendMessage", tool_input: {to: "dev", message: $message}}')
  isolated env PATH="$1" CLAUDE_CONFIG_DIR="$home/claude" /bin/sh -c "$hook" <<<"$call" 2>&1 || echo "status $?"
}

installed=$(dirname "$BREVITY_LSP")
faulty=$'Please deploy.\nDO R.nope'
expect "a faulty draft is stopped, with the reason" \
  "$(send "$installed" "$faulty" |
    jq -c '.hookSpecificOutput | [.permissionDecision, (.permissionDecisionReason | contains("R.nope"))]' 2>&1)" \
  '["deny",true]'
expect "the corrected draft goes out" "$(send "$installed" $'Please deploy.\nDO R.rollout')" ""

expect "ordinary English goes out" "$(send "$installed" $'Look at the importer.\nDO NOT edit any files.')" ""

# Only status 2 would block the call.
mkdir "$home/bin"
expect "a missing binary does not block a message" "$(send "$home/bin" "$faulty" | tail -n 1)" "status 127"
expect "the command is plain words, which any shell runs" "$(tr -d 'a-z -' <<<"$hook")" ""

expect "only tools that send a message are matched" \
  "$(jq -nr --arg matcher "$matcher" '$ARGS.positional | map(select(test($matcher))) | join(" ")' \
    --args SendMessage SubagentHandback Agent Task mcp__team__spawn_task mcp__team__send_message \
    Bash TaskUpdate ListAgents spawn_task_list)" \
  "SendMessage SubagentHandback Agent Task mcp__team__spawn_task mcp__team__send_message"

expect "the server claims only .brv" \
  "$(jq -c '[.[].extensionToLanguage]' "$plugin/.lsp.json")" '[{".brv":"brevity"}]'
expect "the manifest has the server's name and version" \
  "$(jq -r '"\(.name) \(.version)"' "$plugin/.claude-plugin/plugin.json")" \
  "$(isolated "$(jq -r .brevity.command "$plugin/.lsp.json")" --version | cut -d ' ' -f 1,2 | head -n 1)"
marketplace=$repository/.claude-plugin/marketplace.json
expect "the marketplace leads to the plugin" \
  "$(jq -r .name "$repository/$(jq -r '.plugins[0].source' "$marketplace")/.claude-plugin/plugin.json")" \
  "$(jq -r '.plugins[0].name' "$marketplace")"
