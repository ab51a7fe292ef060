#!/bin/sh
# Runs a command. If it fails, the end of its output goes to the subscribers of the topic ci.failed.
# It needs curl and jq, and the variables that `crewfloor agent add` prints:
#   examples/report-ci-failure.sh npm test
set -u
: "${CREWFLOOR_TOKEN:?Set it to the token that crewfloor agent add printed.}" "${1:?Give the command to run.}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

{ "$@" 2>&1; echo $? >"$work/status"; } | tee "$work/log"
status=$(cat "$work/status")
[ "$status" -eq 0 ] && exit 0

# jq does the quoting, so any output is safe. The indent makes it a Markdown code block that it cannot close.
tail -n 40 "$work/log" | tail -c 20000 | sed 's/^/    /' |
  jq --raw-input --slurp --arg command "$*" --argjson status "$status" '{
    topic: "ci.failed",
    severity: "warning",
    priority: "high",
    subject: "Failed: \($command)"[:200],
    content: "It exited with \($status).\n\n\(.)",
    data: {command: $command, status: $status}
  }' >"$work/message"

# With the key, a retry cannot report the failure twice. The token goes by standard input, which `ps` does not show.
echo "Authorization: Bearer $CREWFLOOR_TOKEN" |
  curl --silent --show-error --fail-with-body --retry 3 --retry-connrefused --output "$work/answer" \
    --header @- --header "Idempotency-Key: $(date +%s)-${work##*/}" --data-binary "@$work/message" \
    "${CREWFLOOR_URL:-http://127.0.0.1:4100}/api/offices/${CREWFLOOR_OFFICE:-main}/messages" ||
  echo "The failure could not be reported. $(cat "$work/answer" 2>/dev/null)" >&2

exit "$status"
