/* Programs and worlds for the tests. */
#include "tests/support/scripts.h"

static const acc_program *open_program(const char *path, const acc_sprites *sprites) {
    size_t size = 0;
    const char *bytes = read_file(path, &size);
    acc_program *program = lasting(sizeof *program);
    ck_assert_int_eq(acc_program_open(program, bytes, size, sprites), ACC_OK);
    return program;
}

const acc_program *program_of(const char *script) {
    write_text("script.txt", script);
    run_ok("acc compile script.txt");
    return open_program("script.oc", NULL);
}

const acc_program *program_with_art(const char *script) {
    write_text("project/obj.txt", script);
    run_ok(
        "cd project && cp -R \"$ACC_SOURCE\"/samples/gallery/art \"$ACC_SOURCE\"/samples/gallery/sprites.txt . && chmod -R u+w . && acc build");
    size_t size = 0;
    const char *bytes = read_file("project/build/sprites.dat", &size);
    acc_sprites *sprites = lasting(sizeof *sprites);
    ck_assert_int_eq(acc_sprites_open(sprites, bytes, size), ACC_OK);
    return open_program("project/build/obj.oc", sprites);
}

acc_world *world_of(const acc_program *program, const acc_world_options *options) {
    acc_world *world = lasting(sizeof *world);
    size_t size = acc_world_size(program, options);
    /* At an odd address, and with nothing after it, so that the sanitizers see any overrun. */
    ck_assert(acc_world_init(world, program, options, (char *)lasting(size) + 1, size));
    return world;
}
