#include <zlib.h>

#include "base/math/random.h"
#include "base/memory.h"
#include "image/png/deflate.h"
#include "image/png/huffman.h"
#include "support/testing.h"

/* Fibonacci weights make the deepest tree. */
TEST(a_code_is_complete_and_keeps_to_its_limit)
{
    uint32_t weights[HUFFMAN_SYMBOLS] = {1, 1};
    for (size_t count = 2; count <= 40; count++) {
        if (count > 2) weights[count - 1] = weights[count - 2] + weights[count - 3];
        for (unsigned limit = 7; limit <= HUFFMAN_MAX_BITS; limit += 8) {
            HuffmanCode code;
            huffman_build(weights, HUFFMAN_SYMBOLS, limit, &code);
            unsigned room = 0;
            for (size_t i = 0; i < count; i++) {
                assert_in_range(code.lengths[i], 1, limit);
                if (count <= limit + 1) assert_int_equal(code.lengths[i], count - (i ? i : 1));
                room += 1U << (limit - code.lengths[i]);
            }
            assert_int_equal(room, 1U << limit);
            assert_int_equal(code.lengths[count], 0);
        }
    }
}

/* Returns the size of the blocks. */
static size_t assert_inflates(uint8_t *bytes, size_t count)
{
    uint8_t *blocks = malloc(deflate_bound(count)), *back = malloc(count + 1);
    Deflated deflated = deflate_fast(bytes, count, count, blocks);
    assert_in_range(deflated.size, 1, deflate_bound(count) - sizeof(uint64_t));
    assert_int_equal(deflated.checksum, adler32(1, bytes, count));
    z_stream stream = {
        .next_in = blocks, .avail_in = deflated.size, .next_out = back, .avail_out = count + 1};
    assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    assert_int_equal(inflate(&stream, Z_SYNC_FLUSH), Z_OK);
    assert_int_equal(stream.avail_in, 0);
    assert_int_equal(stream.total_out, count);
    assert_memory_equal(back, bytes, count);
    inflateEnd(&stream);
    free(blocks);
    free(back);
    return deflated.size;
}

TEST(bytes_of_any_density_and_spread_come_back)
{
    static uint8_t bytes[20000];
    for (uint64_t trial = 0; trial < 300; trial++) {
        size_t count = trial < 40 ? trial + 1 : 1 + random_branch(1, trial) % sizeof bytes;
        uint64_t rarity = 1U << trial % 13, spread = 2U << trial % 8;
        for (size_t i = 0; i < count; i++) {
            uint64_t random = random_branch(trial, i);
            bytes[i] = random % rarity ? 0 : (uint8_t)((random >> 32) % spread - spread / 2);
        }
        assert_inflates(bytes, count);
    }
}

/* The code is made from every 25th word that is not zero. All the others hold what that sample never saw, and
 * so get the longest codes: noise, or faint differences after runs of zeros. */
TEST(bytes_that_mislead_the_sample_keep_within_the_bound)
{
    enum { WORDS = 9300, SPACING = 25 };
    static uint8_t bytes[3 * WORDS * 8];
    for (size_t stride = 8; stride <= 24; stride += 16) {
        memset(bytes, 0, sizeof bytes);
        for (size_t word = 0; word < WORDS; word++)
            for (size_t i = 0; i < 8; i++) {
                uint64_t random = random_branch(word, i);
                uint8_t unseen = stride == 8 ? 32 + random % 200 : (uint8_t[]){1, 0xFE, 0xFF}[random % 3];
                bytes[word * stride + i] = word % SPACING ? unseen : 8 + __builtin_ctzll(random | 128);
            }
        assert_in_range(assert_inflates(bytes, WORDS * stride), WORDS * 8 * 3 / 2, WORDS * 8 * 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_code_is_complete_and_keeps_to_its_limit),
        cmocka_unit_test(bytes_of_any_density_and_spread_come_back),
        cmocka_unit_test(bytes_that_mislead_the_sample_keep_within_the_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
