#!/usr/bin/env bash
# Tries each way of running the programs over ssh, against an sshd of its own on 127.0.0.1.
# The local terminal is a tmux pane. usage: tests/ssh.sh FOLDER_OF_THE_PROGRAMS
set -euo pipefail
export LC_ALL=C.UTF-8
maps=$(cd "$(dirname "$0")/../maps" && pwd)
work=$(mktemp -d)
sshd_pid=
pane() { tmux -f /dev/null -S "$work/tmux" "$@"; }
clean_up() {
  pane kill-server 2>/dev/null || true
  [[ -z $sshd_pid ]] || kill "$sshd_pid"
  rm -rf "$work"
}
trap clean_up EXIT

# Under a path of their own, so that any left running can be told from other people's.
ln -s "$(cd "$1" && pwd)" "$work/bin"
donut=$work/bin/donut

eventually() {
  for _ in {1..200}; do
    if "$@"; then return; fi
    sleep 0.1
  done
  echo "FAILED: $*" >&2
  pane capture-pane -p >&2 || cat "$work/sshd.log" >&2
  exit 1
}
shows() { [[ $(pane capture-pane -p) == *"$1"* ]]; }
nothing_runs() { ! pgrep -f "^$work/bin/" >/dev/null; }
modes_are_normal() { [[ $(pane display -p '#{cursor_flag}#{alternate_on}#{mouse_any_flag}#{wrap_flag}') == 1001 ]]; }
at_prompt() { [[ $(pane display -p '#{pane_current_command}') == bash ]]; }

start_sshd() {
  for key in host client; do ssh-keygen -q -t ed25519 -N '' -f "$work/$key"; done
  local port pam=no
  if ((EUID == 0)); then
    mkdir -p /run/sshd
    pam=yes # without it, sshd refuses a root whose password is locked
  fi
  for _ in {1..20}; do
    port=$((20000 + RANDOM % 10000))
    : >"$work/sshd.log"
    /usr/sbin/sshd -D -f /dev/null -E "$work/sshd.log" -h "$work/host" -p "$port" \
      -o ListenAddress=127.0.0.1 -o PidFile=none -o StrictModes=no -o UsePAM=$pam \
      -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no \
      -o AuthorizedKeysFile="$work/client.pub" -o AcceptEnv=LC_ALL &
    eventually grep -qE 'Server listening|Cannot bind' "$work/sshd.log"
    if grep -q 'Server listening' "$work/sshd.log"; then sshd_pid=$! && break; fi
  done
  [[ -n $sshd_pid ]]
  echo "[127.0.0.1]:$port $(cat "$work/host.pub")" >"$work/known"
  printf '%s\n' "HostName 127.0.0.1" "Port $port" "IdentityFile $work/client" "IdentitiesOnly yes" \
    "IdentityAgent none" "UserKnownHostsFile $work/known" "BatchMode yes" "SendEnv LC_ALL" \
    "LogLevel ERROR" >"$work/config"
}

# try COMMAND TEXT [KEY]: the command shows the text, ends (by the key), and leaves all in order.
try() {
  pane send-keys "clear; echo clear-\$((6 * 7))" Enter
  eventually shows clear-42
  pane send-keys "$1" Enter
  eventually shows "$2"
  sleep 0.3
  [[ $# == 2 ]] || pane send-keys "$3"
  eventually at_prompt
  eventually nothing_runs
  eventually modes_are_normal
  # A stray reply would spoil this command, and the wrong tty modes would fail its test.
  pane send-keys "[[ \$(stty -g) == \"\$modes\" ]] && echo usable-\$((6 * 7))" Enter
  eventually shows usable-42
  echo "ok: ${1//$work\/bin\//}"
}

start_sshd
pane new-session -d -x 80 -y 24 'bash --norc --noediting +o history'
pane send-keys "modes=\$(stty -g); alias ssh='ssh -F $work/config'" Enter
try "ssh host $donut" '$$$' C-c
try "ssh -t host $donut" '$$$' q
try "ssh -t host $donut" '$$$' C-c
try "$donut | ssh host cat" '$$$' C-c
try "$donut | head" '$$$'
try "cat $maps/42.fdf | ssh host $work/bin/fdf-term -" '⠤'
