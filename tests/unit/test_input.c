/* Bytes from the terminal, and what they ask for. */
#include "app/editor.h"
#include "app/keys.h"
#include "support.h"

/* A letter for each input: the key itself, or ^ v < > for arrows, and so on. */
static const char *decoded(InputDecoder *decoder, const char *bytes)
{
    static char text[200];
    char *end = text;
    for (*end = '\0'; *bytes; bytes++) {
        Input inputs[2];
        int count = input_feed(decoder, (uint8_t)*bytes, inputs);
        for (int i = 0; i < count; i++) {
            Input in = inputs[i];
            if (in.kind == INPUT_KEY)
                end += sprintf(end, "%c", in.key < 0x100 ? in.key : "E^v><NBDT?"[in.key - 0x100]);
            else if (in.kind == INPUT_ANSWER)
                end += sprintf(end, "!");
            else
                end += sprintf(end, "(%c%d,%d)", " dmu"[in.kind], in.column, in.row);
        }
    }
    return text;
}

TEST(keys_answers_and_mouse_reports_are_told_apart)
{
    const char *cases[][2] = {
        {"q \r\n\x7f\b", "q NNBB"},
        {"\033[A\033OB\033[1;5C\033[D\033[Z\033\t\033[3~", "^v><TTD"},
        {"\033[15~\033OP\033[[Aq", "??^q"},
        {"a\033[1;2Rb\033[24;80R", "a!b!"},
        {"\033[<0;10;5M\033[<32;300;6M\033[<0;300;6m", "(d9,4)(m299,5)(u299,5)"},
        {"\033[M *%\033[M@+&\033[M#\xff&", "(d9,4)(m10,5)(u222,5)"},
        {"\033[<2;1;1M\033[<64;1;1M\033[<2;1;1m\033[<0;0;0M", ""},
        {"\033[?62;22c\033[0n\033[Iq", "q"},
        {"\033\033[1;1R\033q", "E!Eq"},
        {"\033[1;\033[1;1R\033[9\rq", "!Nq"},
        {"\033[99999999999999999999;1;2;3;4;5;6Hq", "?q"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(decoded(&(InputDecoder){0}, cases[i][0]), cases[i][1]);
}

TEST(an_answer_split_after_its_escape_is_still_no_text)
{
    InputDecoder decoder = {0};
    assert_string_equal(decoded(&decoder, "\033"), "");
    assert_true(input_escape_pending(&decoder));
    assert_int_equal(input_take_escape(&decoder).key, PRESS_ESCAPE);
    assert_false(input_escape_pending(&decoder));
    assert_string_equal(decoded(&decoder, "[12;40Rq"), "!q");
}

static Edit drag(Editor *editor, const World *world, Spot from, Spot to)
{
    Viewport view = viewport_fit(world->size, 80, 24, true);
    editor_take(editor, (Input){INPUT_MOUSE_DOWN, 0, from.x, from.y}, world, &view);
    editor_take(editor, (Input){INPUT_MOUSE_DRAG, 0, to.x, to.y}, world, &view);
    return editor_take(editor, (Input){INPUT_MOUSE_UP, 0, to.x, to.y}, world, &view);
}

TEST(a_drag_snaps_to_near_ends_and_to_the_edges)
{
    Scene scene = scene_of("wall 20.3 21.7 100 40");
    Editor editor = {0};
    Edit edit = drag(&editor, &scene.world, (Spot){11, 6}, (Spot){30, 20});
    assert_int_equal(edit.kind, EDIT_WALL);
    assert_true(vec_equal(edit.wall.a, (Vec){20.3, 21.7}) && vec_equal(edit.wall.b, (Vec){61, 82}));
    edit = drag(&editor, &scene.world, (Spot){0, 12}, (Spot){500, 500});
    assert_true(vec_equal(edit.wall.a, (Vec){0, 50}) && vec_equal(edit.wall.b, (Vec){160, 96}));
    assert_int_equal(drag(&editor, &scene.world, (Spot){11, 6}, (Spot){11, 6}).kind, EDIT_CLICK);
    scene_free(&scene);
}

TEST(the_man_page_has_every_key)
{
    char *page = read_file(source_path("man/ballbounce.1"));
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        char item[80];
        snprintf(item, sizeof item, "\n.It Ic \"\\&%s\"\n", BINDINGS[i].label);
        assert_contains(page, item);
    }
    for (int request = REQUEST_QUIT; request <= REQUEST_REDRAW; request++) {
        int key = 1;
        while (key <= PRESS_OTHER && keys_request(key) != (Request)request)
            key++;
        assert_in_range(key, 1, PRESS_OTHER);
    }
    free(page);
}

RUN_TESTS(CASE(keys_answers_and_mouse_reports_are_told_apart),
          CASE(an_answer_split_after_its_escape_is_still_no_text),
          CASE(a_drag_snaps_to_near_ends_and_to_the_edges), CASE(the_man_page_has_every_key))
