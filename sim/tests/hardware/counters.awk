# Turns a program's output (one name a launch) and Nsight Compute's raw CSV into a table.
# Takes `counters`, a list of OURS=THEIRS. Fails unless every launch has every counter.

BEGIN {
  FS = "\",\""
  count = split(counters, pairs, " ")
  printf "counters:"
  for (i = 1; i <= count; ++i) {
    split(pairs[i], names, "=")
    metric[i] = names[2]
    printf " %s", names[1]
  }
  print ""
}

NR == FNR { label[++labels] = $0; next }
{ sub(/"$/, "") }
/^"ID"/ { for (i = 1; i <= NF; ++i) column[$i] = i }

/^"[0-9]/ {
  printf "launch:"
  for (i = 1; i <= count; ++i) {
    value = $column[metric[i]]
    gsub(/,/, "", value)
    if (value !~ /^[0-9.]+$/) incomplete = 1
    printf " %6d", value
  }
  print "  " label[++launches]
}

END { exit incomplete || launches != labels }
