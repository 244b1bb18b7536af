# Prints a page with its quotes brought up to date, so a page is right if it comes out unchanged.
#
# In a `console` block, a line that starts with "$ " is a command, which is run in the current
# directory. The lines after it quote its output, and a line "..." stands for lines left out. That
# splits the quote into excerpts. An excerpt that is no longer in the output is found again by its
# first and last lines, whose numbers may have changed. An empty quote takes the whole output.

function refuse(why) {
    print FILENAME ":" FNR ": " why | "cat >&2"
    refused = 1
    exit 1
}

function run(    status, line) {
    print command >"command.sh"
    close("command.sh")
    status = system("sh command.sh >command.out 2>&1")
    output_count = 0
    while ((getline line <"command.out") > 0) output[++output_count] = line
    close("command.out")
    if (status != 0 && !quotes_an_error()) refuse("`" command "` failed: " output[1])
}

function quotes_an_error(    i) {
    for (i = 1; i <= quote_count; i++)
        if (quote[i] ~ /error: /) return 1
    return 0
}

function without_numbers(line) {
    gsub(/[0-9A-Fa-f ]/, "", line)
    return line
}

function alike(a, b) {
    return without_numbers(a) == without_numbers(b)
}

# How far output[start..end] is from quote[first..last]. It is 0 if they are equal.
function distance(start, end, first, last,    growth, sum, i) {
    growth = (end - start) - (last - first)
    sum = 2 * (growth < 0 ? -growth : growth)
    for (i = 0; start + i <= end && first + i <= last; i++) {
        if (output[start + i] "" == quote[first + i] "") continue
        sum += alike(output[start + i], quote[first + i]) ? 1 : 2
    }
    return sum
}

# Prints the lines from output[from] on that are nearest to quote[first..last], and returns the place
# after them. With no "..." before it an excerpt opens the output, and with none after it ends it.
function print_excerpt(first, last, from,    start, end, gap, least, best_start, best_end) {
    for (start = from; start <= output_count; start++) {
        if (first == 1 ? start != 1 : !alike(output[start], quote[first])) continue
        for (end = start; end <= output_count; end++) {
            if (last == quote_count ? end != output_count : !alike(output[end], quote[last])) continue
            gap = distance(start, end, first, last)
            if (best_start && gap >= least) continue
            least = gap
            best_start = start
            best_end = end
        }
    }
    if (!best_start)
        refuse("`" command "` prints nothing like `" quote[first] "` to `" quote[last] "`")
    for (start = best_start; start <= best_end; start++) print output[start]
    return best_end + 1
}

function requote(    first, last, from) {
    if (command == "") return
    run()
    if (quote_count == 0) quote[++quote_count] = ""
    from = 1
    for (first = 1; first <= quote_count; first = last + 1) {
        last = first
        if (quote[first] == "...") {
            print "..."
            continue
        }
        while (last < quote_count && quote[last + 1] != "...") last++
        if (output_count > 0 || quote[first] != "") from = print_excerpt(first, last, from)
    }
    command = ""
    quote_count = 0
}

block == "" && /^ *```/ {
    if (!/^```(console|text)$/) refuse("a block is `console`, which is checked, or `text`, a drawing")
    block = substr($0, 4)
    print
    next
}
/^```$/ { requote(); block = "" }
block == "console" && /^\$ / { requote(); command = substr($0, 3); print; next }
block == "console" {
    if (command == "") refuse("this output has no command")
    quote[++quote_count] = $0
    next
}
{ print }
END { if (block != "" && !refused) refuse("the last block is not closed") }
