/* The language server as a peer: framing, errors, its life, URIs, and a long spell of typing. */
#include "acc/editor/uri.h"
#include "tests/acc/editor/client.h"

#include <stdlib.h>
#include <string.h>

#define SHUTDOWN "{\"id\":\"last\",\"method\":\"shutdown\"}"

static int error_code(const cJSON *reply) {
    return member(reply, "error.code") ? member(reply, "error.code")->valueint : 0;
}

static const struct {
    const char *json;
    int code;
} malformed[] = {
    {"", -32700},
    {"{\"id\":1,", -32700},
    {"[]", -32600},
    {"7", -32600},
    {"{\"id\":1}", -32600},
    {"{\"id\":1,\"method\":5}", -32600},
    {"{\"id\":{},\"method\":\"shutdown\"}", -32600},
    {"{\"id\":1,\"method\":\"initialize\"}", -32600},
    {"{\"id\":1,\"method\":\"textDocument/fly\"}", -32601},
    {"{\"id\":1,\"method\":\"textDocument/hover\"}", -32602},
    {"{\"id\":1,\"method\":\"textDocument/hover\",\"params\":[1]}", -32602},
    {"{\"id\":1,\"method\":\"textDocument/colorPresentation\",\"params\":{\"color\":1}}", -32602},
};

START_TEST(a_malformed_message_gets_an_error_and_the_next_is_served) {
    client_start("{}");
    ck_assert_int_eq(error_code(client_send_framed(malformed[_i].json)), malformed[_i].code);
    ck_assert_str_eq(text_member(client_send_framed(SHUTDOWN), "id"), "last");
}
END_TEST

static const char *const bad_frames[] = {
    "Content-Type: text\r\n\r\n{}",        "Content-Length: -5\r\n\r\n{}",
    "Content-Length: 1x\r\n\r\n{}",        "Content-Length: 99999999999999999999\r\n\r\n{}",
    "Content-Length: 3\r\n\r\n{\"id\":1}",
};

START_TEST(a_bad_header_gets_an_error_and_the_stream_recovers) {
    client_start("{}");
    ck_assert_int_eq(error_code(client_send(bad_frames[_i], strlen(bad_frames[_i]))), -32700);
    ck_assert(cJSON_IsNull(member(client_send_framed(SHUTDOWN), "result")));
}
END_TEST

START_TEST(a_message_may_arrive_a_byte_at_a_time) {
    client_start("{}");
    const char *bytes =
        format_text("content-length: %zu\r\nContent-Type: x\r\n\r\n" SHUTDOWN, strlen(SHUTDOWN));
    for (; bytes[1]; bytes++)
        ck_assert_ptr_null(client_send(bytes, 1));
    ck_assert_str_eq(text_member(client_send(bytes, 1), "id"), "last");
}
END_TEST

START_TEST(bad_parameters_are_named_and_positions_past_the_end_are_served) {
    client_start("{}");
    client_edit("a.acc", "var a");
    assert_contains(text_member(client_ask("rename", ""), "error.message"), "newName");
    client_move("a.acc", -1, 0);
    ck_assert_int_eq(error_code(client_ask("hover", "")), -32602);
    client_move("a.acc", 2000000000, 2000000000);
    assert_contains(text_member(client_result("hover", ""), "contents.value"), "variable `a`");
    const cJSON *logged = client_send_framed("{\"method\":\"textDocument/didOpen\"}");
    assert_contains(text_member(logged, "params.message"), "needs a uri and a text");
    ck_assert_ptr_null(
        client_send_framed("{\"method\":\"$/cancelRequest\",\"params\":{\"id\":1}}"));
}
END_TEST

START_TEST(text_with_a_nul_or_half_a_pair_is_read_to_its_end_even_with_no_file) {
    client_start("{}");
    const cJSON *published = client_send_framed(
        "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"untitled:1\","
        "\"version\":7,\"text\":\"# \\u0000 \\ud800 \\\\u0000\\nvar t = \\\"\\ud83d\\ude00\\\", u = v\"}}}");
    ck_assert_str_eq(text_member(published, "params.uri"), "untitled:1");
    ck_assert_int_eq(member(published, "params.version")->valueint, 7);
    ck_assert_str_eq(range_text(member(published, "params.diagnostics.0.range")), "1:18-1:19");
}
END_TEST

START_TEST(requests_are_served_only_between_initialize_and_shutdown) {
    client_start_bare();
    ck_assert_int_eq(error_code(client_send_framed(SHUTDOWN)), -32002);
    const cJSON *reply = client_send_framed("{\"id\":1,\"method\":\"initialize\"}");
    ck_assert(cJSON_IsTrue(member(reply, "result.capabilities.renameProvider.prepareProvider")));
    ck_assert_int_eq(error_code(client_send_framed(SHUTDOWN)), 0);
    ck_assert_int_eq(error_code(client_send_framed(SHUTDOWN)), -32600);
}
END_TEST

static const char *framed(const char *json) {
    return format_text("Content-Length: %zu\r\n\r\n%s", strlen(json), json);
}

START_TEST(the_command_ends_well_only_after_a_shutdown) {
    const char *start = framed("{\"id\":1,\"method\":\"initialize\"}");
    const char *end = framed("{\"method\":\"exit\"}");
    write_text("whole", format_text("%s%s%s", start, framed(SHUTDOWN), end));
    write_text("hasty", format_text("%s%s", start, end));
    write_text("cut", format_text("%s%.30s", start, end));
    assert_contains(run_ok("acc lsp --stdio <whole"), "\r\n\r\n{\"id\":\"last\",\"result\":null,");
    ck_assert_int_eq(run("acc lsp <hasty").status, 1);
    ck_assert_int_eq(run("acc lsp <cut").status, 1);
}
END_TEST

static const struct {
    PathStyle style;
    const char *uri, *path, *written; /* the last is NULL if it is the first again */
} uris[] = {
    {POSIX_PATHS, "file:///a%20b/%EA%B0%80%23%25.txt", "/a b/가#%.txt", NULL},
    {POSIX_PATHS, "FILE://localhost/%ea%b0%80%", "/가%", "file:///%EA%B0%80%25"},
    {POSIX_PATHS, "file:/c:/a\\b", "/c:/a\\b", "file:///c%3A/a%5Cb"},
    {POSIX_PATHS, "file://server/share", NULL, NULL},
    {POSIX_PATHS, "file:///a%00b", NULL, NULL},
    {POSIX_PATHS, "untitled:1", NULL, NULL},
    {WINDOWS_PATHS, "file:///c%3A/My%20Game/obj.txt", "c:/My Game/obj.txt",
     "file:///c:/My%20Game/obj.txt"},
    {WINDOWS_PATHS, "file:///C:\\a\\obj.txt", "C:\\a\\obj.txt", "file:///C:/a/obj.txt"},
    {WINDOWS_PATHS, "file://server/share/obj.txt", "//server/share/obj.txt", NULL},
};

START_TEST(a_uri_gives_its_path_and_back) {
    char *path = path_of_uri(uris[_i].uri, uris[_i].style);
    ck_assert_pstr_eq(path, uris[_i].path);
    char *uri = path ? uri_of_path(path, uris[_i].style) : NULL;
    if (uri)
        ck_assert_str_eq(uri, uris[_i].written ? uris[_i].written : uris[_i].uri);
    free(path);
    free(uri);
}
END_TEST

static const char *const typed_files[] = {"obj.txt", "sprites.txt"};

START_TEST(the_server_answers_all_the_way_through_the_typing_of_the_starter) {
    static const char *const methods[] = {"completion", "hover",          "signatureHelp",
                                          "definition", "documentSymbol", "codeAction",
                                          "references", "formatting",     "documentColor"};
    run_ok("acc init .");
    const char *path = typed_files[_i], *whole = read_file(path, NULL);
    uint64_t seed = 19;
    size_t answers = 0;
    int lines = 0;
    client_start("{\"pictures\": true}");
    for (int length = 0; length <= (int)strlen(whole); lines += whole[length++] == '\n') {
        client_edit(path, format_text("%.*s" CURSOR, length, whole));
        if (random_below(&seed, 2))
            client_move(path, (int)random_below(&seed, (uint32_t)lines + 2),
                        (int)random_below(&seed, 40));
        size_t method = random_below(&seed, random_below(&seed, 2) ? 2 : COUNT_OF(methods));
        answers += client_result(methods[method], "")->child != NULL;
    }
    ck_assert_uint_gt(answers, strlen(whole) / 10);
    ck_assert_str_eq(diagnostics_text(path), "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_malformed_message_gets_an_error_and_the_next_is_served, 0,
                        COUNT_OF(malformed));
    tcase_add_loop_test(tests, a_bad_header_gets_an_error_and_the_stream_recovers, 0,
                        COUNT_OF(bad_frames));
    tcase_add_test(tests, a_message_may_arrive_a_byte_at_a_time);
    tcase_add_test(tests, bad_parameters_are_named_and_positions_past_the_end_are_served);
    tcase_add_test(tests, text_with_a_nul_or_half_a_pair_is_read_to_its_end_even_with_no_file);
    tcase_add_test(tests, requests_are_served_only_between_initialize_and_shutdown);
    tcase_add_test(tests, the_command_ends_well_only_after_a_shutdown);
    tcase_add_loop_test(tests, a_uri_gives_its_path_and_back, 0, COUNT_OF(uris));
    tcase_add_loop_test(tests, the_server_answers_all_the_way_through_the_typing_of_the_starter, 0,
                        COUNT_OF(typed_files));
}
