# Writes an OBJ file of a lumpy ball with 4 * rows^2 triangles: a million, unless -v gives rows.
BEGIN {
    rows = rows ? rows : 500; columns = 2 * rows; pi = atan2(0, -1)
    for (row = 0; row <= rows; row++)
        for (column = 0; column < columns; column++) {
            down = pi * row / rows; around = 2 * pi * column / columns
            r = 1 + 0.05 * sin(9 * down) * sin(down) * sin(7 * around)
            printf "v %.6f %.6f %.6f\n", r * sin(down) * cos(around), r * cos(down), r * sin(down) * sin(around)
        }
    for (row = 0; row < rows; row++)
        for (column = 0; column < columns; column++) {
            a = row * columns + column + 1; b = row * columns + (column + 1) % columns + 1
            print "f", a, b, b + columns
            print "f", a, b + columns, a + columns
        }
}
