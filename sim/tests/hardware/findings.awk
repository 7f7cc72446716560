# Folds one compute-sanitizer log into lines of "TOOL: KIND @ LINE...", or "TOOL: clean".
# Takes `tool` and `source`, the program's file name. Fails on a log that was cut short.

function finish_finding(   finding) {
  finding = kind " @" lines
  if (kind != "" && !seen[finding]++) findings[++count] = finding
  kind = lines = ""
}

{ sub(/^========= ?/, "") }
/^(ERROR|RACECHECK) SUMMARY/ { finished = 1 }
# Once a kernel has died (errors 700 to 799), failed calls and leaks are only its aftermath.
/^Program hit .*error 7[0-9][0-9]/ { finish_finding(); kernel_died = 1 }
kernel_died { next }

/^[^ ]/ {
  finish_finding()
  if (/SUMMARY|^COMPUTE-SANITIZER|^Target application returned/) next
  kind = $0
  sub(/ (at|between|due to|of size) .*|\.$/, "", kind)
}

# A race has a line for each access, a call one for each frame. Elsewhere the innermost counts.
(lines == "" || kind ~ /Race|Program hit/) && match($0, "[ /]" source ":[0-9]+") {
  lines = lines " " substr($0, RSTART + length(source) + 2, RLENGTH - length(source) - 2)
}

END {
  if (!finished) exit 1
  if (!count) print tool ": clean"
  for (i = 1; i <= count; ++i) print tool ": " findings[i]
}
