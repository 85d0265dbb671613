# awk -f relative_path.awk FROM TO
# Prints the way from one folder to another. Both are absolute.
BEGIN {
    for (i = 1; i <= 2; i++) {
        gsub("/+", "/", ARGV[i])
        sub("/$", "", ARGV[i])
    }
    from_count = split(ARGV[1], from, "/")
    to_count = split(ARGV[2], to, "/")
    while (shared < from_count && shared < to_count && from[shared + 1] == to[shared + 1])
        shared++
    way = "."
    for (i = shared; i < from_count; i++)
        way = way "/.."
    for (i = shared + 1; i <= to_count; i++)
        way = way "/" to[i]
    print way
}
