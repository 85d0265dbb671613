/* Each rule is a pair of box kinds, and a function for two objects whose boxes overlap. */
#include "combat.h"

#include "assets.h"

enum { MAX_PAIRS = 32, SLASH_DAMAGE = 1, RETURNED_SHOT_DAMAGE = 2 };

Foe *foe_of(Quest *quest, const acc_world *level, acc_object object) {
    uint64_t value = acc_get_user_value(level, object);
    return value ? &quest->foes[value - 1] : NULL;
}

void enlist_foe(Quest *quest, acc_world *level, acc_object object, int32_t health) {
    if (acc_get_user_value(level, object) == 0 && quest->foe_count < MAX_FOES)
        acc_set_user_value(level, object, ++quest->foe_count);
    Foe *foe = foe_of(quest, level, object);
    if (foe)
        *foe = (Foe){.object = object, .health = health, .full_health = health};
}

static acc_point middle_of(acc_rect rect) {
    return (acc_point){(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2};
}

static void wound(Quest *quest, acc_world *level, Foe *foe, int32_t damage, acc_point at) {
    foe->health = foe->health > damage ? foe->health - damage : 0;
    acc_start(level, EVENT_Impact, at.x, at.y);
    acc_set_input(level, foe->object, INPUT_flash, 1);
    acc_set_input(level, foe->object, INPUT_health, (double)foe->health / foe->full_health);
    if (foe->health > 0) {
        acc_freeze(level, foe->object, HIT_STOP_STEPS);
    } else if (foe->object.id == quest->boss.id) {
        acc_fire(level, foe->object, EVENT_Yield);
        quest->slow_turns = FINISH_TURNS;
        quest->phase = WINNING;
    } else {
        acc_fire(level, foe->object, EVENT_Perish);
    }
}

static void returned_shot_meets_foe(Quest *quest, acc_world *level, acc_pair pair) {
    Foe *foe = foe_of(quest, level, pair.b);
    if (!foe || foe->health == 0)
        return;
    wound(quest, level, foe, RETURNED_SHOT_DAMAGE,
          middle_of(acc_contact_of(level, pair, BOX_returned, BOX_target).a));
    acc_end(level, pair.a);
}

static void sword_meets_foe(Quest *quest, acc_world *level, acc_pair pair) {
    Foe *foe = foe_of(quest, level, pair.b);
    if (!foe || foe->health == 0 || foe->last_slash == quest->fox.slashes)
        return;
    foe->last_slash = quest->fox.slashes;
    wound(quest, level, foe, SLASH_DAMAGE,
          middle_of(acc_contact_of(level, pair, BOX_blade, BOX_foe).b));
    acc_freeze(level, pair.a, HIT_STOP_STEPS);
}

static void sword_meets_shot(Quest *quest, acc_world *level, acc_pair pair) {
    const Foe *shooter = foe_of(quest, level, pair.b);
    if (!shooter || shooter->health == 0) {
        acc_fire(level, pair.b, EVENT_Burst);
        return;
    }
    const acc_box *box = acc_find_box(level, shooter->object, BOX_target);
    acc_pose pose = acc_get_pose(level, shooter->object);
    acc_point target = box ? middle_of(box->rect) : (acc_point){pose.x, pose.y};
    acc_set_input(level, pair.b, INPUT_target_x, target.x);
    acc_set_input(level, pair.b, INPUT_target_y, target.y);
    acc_fire(level, pair.b, EVENT_Return);
    quest->slow_turns = PARRY_TURNS;
}

static void harm_meets_fox(Quest *quest, acc_world *level, acc_pair pair) {
    /* Its box is from before the rules above, which may have beaten it or struck it back. */
    acc_object_info attacker;
    acc_inspect(level, pair.a, &attacker);
    if (quest->fox.safe > 0 || attacker.event == EVENT_Return || attacker.event == EVENT_Burst ||
        attacker.event == EVENT_Perish)
        return;
    fox_hurt(&quest->fox, level, middle_of(acc_contact_of(level, pair, BOX_harm, BOX_body).a).x);
    acc_freeze(level, pair.b, HIT_STOP_STEPS);
    quest->hearts--;
    if (acc_find_box(level, pair.a, BOX_shot))
        acc_fire(level, pair.a, EVENT_Burst);
}

static void ember_meets_fox(Quest *quest, acc_world *level, acc_pair pair) {
    acc_fire(level, pair.a, EVENT_Taken);
    quest->embers++;
}

static void lantern_meets_fox(Quest *quest, acc_world *level, acc_pair pair) {
    acc_pose lantern = acc_get_pose(level, pair.a);
    acc_fire(level, pair.a, EVENT_Lit);
    quest->lantern = (acc_point){lantern.x, lantern.y};
    quest->hearts = FULL_HEARTS;
}

static const struct {
    uint32_t kind_a, kind_b;
    void (*meet)(Quest *quest, acc_world *level, acc_pair pair);
} rules[] = {
    {BOX_blade, BOX_foe, sword_meets_foe},
    {BOX_blade, BOX_shot, sword_meets_shot},
    {BOX_returned, BOX_target, returned_shot_meets_foe},
    {BOX_harm, BOX_body, harm_meets_fox},
    {BOX_ember, BOX_body, ember_meets_fox},
    {BOX_lantern, BOX_body, lantern_meets_fox},
};

void combat_step(Quest *quest, acc_world *level) {
    for (size_t r = 0; r < sizeof rules / sizeof *rules; r++) {
        acc_pair pairs[MAX_PAIRS];
        size_t count = acc_overlaps(level, rules[r].kind_a, rules[r].kind_b, pairs, MAX_PAIRS);
        for (size_t i = 0; i < count && i < MAX_PAIRS && quest->phase == PLAYING; i++)
            if (acc_alive(level, pairs[i].a) && acc_alive(level, pairs[i].b))
                rules[r].meet(quest, level, pairs[i]);
    }
}
