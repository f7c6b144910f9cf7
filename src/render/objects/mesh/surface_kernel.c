/* A mesh's colour and normal where rays hit it. */
#include "render/objects/mesh/lanes_mesh.h"
#include "render/texture/lanes_image_texture.h"

LANES_INLINE Ints gather_ints(const uint32_t *values, Ints indices)
{
    return lanes_gather_bytes(values, indices << 2);
}

LANES_INLINE Vectors gather_vectors(const float *values, Ints first)
{
    return (Vectors){lanes_gather(values, first), lanes_gather(values + 1, first),
                     lanes_gather(values + 2, first)};
}

LANES_INLINE Floats blend(const TriangleHits *hits, const Floats corners[3])
{
    return corners[0] + (corners[1] - corners[0]) * hits->second + (corners[2] - corners[0]) * hits->third;
}

/* Of an attribute with `stride` floats a vertex. */
static Floats interpolate(const float *values, int stride, const Ints vertices[3], const TriangleHits *hits)
{
    Floats corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = lanes_gather(values, vertices[i] * stride);
    return blend(hits, corners);
}

typedef struct {
    Floats u, v;
    Floats footprint; /* as a fraction of a square image's side */
} TexturePoint;

/* The footprint is the side of a square with the pixel's area (after Akenine-Möller and others, "Texture
 * Level of Detail Strategies for Real-Time Ray Tracing", 2019). `seen_area` is twice the triangle's, along
 * the ray. */
static TexturePoint texture_point(const Mesh *mesh, const Ints vertices[3], const TriangleHits *hits,
                                  Floats seen_area, Floats pixel)
{
    Floats u[3], v[3];
    for (int i = 0; i < 3; i++) {
        u[i] = lanes_gather(*mesh->uvs, vertices[i] * 2);
        v[i] = lanes_gather(*mesh->uvs + 1, vertices[i] * 2);
    }
    Floats area = lanes_abs((u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]));
    return (TexturePoint){lanes_fraction(lanes_clamp(blend(hits, u), -1e6f, 1e6f)),
                          lanes_fraction(lanes_clamp(blend(hits, v), -1e6f, 1e6f)),
                          pixel * lanes_sqrt(area / (seen_area + 1e-20f))};
}

static Rgba material_color(const TracedMesh *mesh, int index, const TexturePoint *point, Ints wanted)
{
    const float *base = mesh->source->materials.items[index].color;
    const ImageTexture *texture = &mesh->textures[index];
    Rgba color = {rgb_of(base[0], base[1], base[2]), splat(base[3])};
    if (!texture->level_count || !mesh->source->uvs) return color;
    float side = sqrtf((float)texture->levels->shape.width * (float)texture->levels->shape.height);
    Rgba texels = image_texture_sample(texture, point->u, point->v, point->footprint * side, true, wanted);
    return (Rgba){rgb_multiply(color.color, rgb_to_linear(rgba_unpremultiply(texels))),
                  color.alpha * texels.alpha};
}

LANES_INLINE Vectors toward(Vectors normal, Vectors side)
{
    return vectors_scale(normal, lanes_select(vectors_dot(normal, side) < 0.0f, splat(-1), splat(1)));
}

MeshSurface KERNEL(mesh_surface)(const TracedMesh *mesh, const TriangleHits *hits, const Vectors *direction,
                                 Floats pixel)
{
    const Mesh *source = mesh->source;
    Ints triangle = gather_ints(mesh->bvh.order, hits->slot), vertices[3];
    Vectors corners[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = gather_ints(*source->triangles + i, triangle * 3);
        corners[i] = gather_vectors(mesh->corners[0][i], hits->slot * 9);
    }
    Vectors face = toward(
        vectors_cross(vectors_subtract(corners[1], corners[0]), vectors_subtract(corners[2], corners[0])),
        vectors_scale(*direction, splat(-1)));
    /* Scaled, because the square of a tiny triangle's area is lost in the normalisation. */
    MeshSurface surface = {.normal = vectors_scale(face, splat(1e9f))};
    if (source->normals) {
        Vectors smooth = {interpolate(*source->normals, 3, vertices, hits),
                          interpolate(*source->normals + 1, 3, vertices, hits),
                          interpolate(*source->normals + 2, 3, vertices, hits)};
        surface.normal =
            vectors_select(vectors_dot(smooth, smooth) > 1e-6f, toward(smooth, face), surface.normal);
    }
    surface.normal = vectors_normalize(surface.normal);

    TexturePoint point = {0};
    if (source->uvs)
        point = texture_point(source, vertices, hits, lanes_abs(vectors_dot(face, *direction)), pixel);
    Ints materials = gather_ints(source->triangle_materials, triangle), left = hits->found;
    for (int lane = 0; lanes_any(left); lane++) {
        if (!left[lane]) continue;
        Ints same = left & (materials == materials[lane]);
        surface.color = rgba_select(same, material_color(mesh, materials[lane], &point, same), surface.color);
        if (source->materials.items[materials[lane]].is_given) surface.is_given |= same;
        left &= ~same;
    }
    if (source->colors) {
        Floats *channels[] = {&surface.color.color.red, &surface.color.color.green, &surface.color.color.blue,
                              &surface.color.alpha};
        for (int i = 0; i < 4; i++)
            *channels[i] *= interpolate(*source->colors + i, 4, vertices, hits);
        surface.is_given = splat_int(-1);
    }
    return surface;
}
