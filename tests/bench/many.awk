# Writes a scene with `count` things of one `kind`, side by side in a world that is as long as they need.
function list(key, format, spacing, first,    i) {
    printf ", \"%s\": [", key
    for (i = 0; i < count; i++) printf (i ? ", " : "") format, first + spacing * i
    printf "]"
}
function water(model, spacing, height) {
    printf ", \"water\": [{\"model\": \"%s\", \"rect\": [0, 0, %d, %d], \"cells\": %d}]", model, spacing * count, height, 4 * count
}
BEGIN {
    printf "{\"duration\": 0.25"
    if (kind == "bodies") {
        water("liquid", 24, 64)
        list("bodies", "{\"shape\": \"box\", \"size\": 14, \"density\": 0.5, \"position\": [%g, 28]}", 24, 12)
    } else if (kind == "bodies_3d") {
        water("pipes", 1, 2)
        list("bodies", "{\"shape\": \"box\", \"rigid\": true, \"density\": 0.5, \"position\": [%g, 1, 0.1]}", 1, 0.5)
    } else if (kind == "solids") {
        water("liquid", 24, 64)
        list("solids", "{\"circle\": [%g, 40, 7], \"keyframes\": [{\"time\": 0}, {\"time\": 1, \"offset\": [0, -20]}]}", 24, 12)
    } else if (kind == "waters") {
        list("water", "{\"model\": \"liquid\", \"rect\": [%g, 0, 64, 64], \"cells\": 16}", 80, 0)
        list("bodies", "{\"size\": 12, \"density\": 0.5, \"position\": [%g, 28]}", 80, 32)
    }
    print "}"
}
