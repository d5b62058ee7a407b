#include "tests/core/verify/rich_chart.h"

#include "tests/core/runtime/random_chart.h"
#include "tests/support/playing.h"

#include <fmt/format.h>

#include <random>

namespace statewick::test {

std::shared_ptr<const Program> richProgram(unsigned seed, bool usesNewWords) {
    const RandomChart chart(seed);
    std::mt19937 random(seed);
    const auto oneOf = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[random() % texts.size()];
    };
    const auto anyState = [&] {
        std::size_t state = 0;
        while (state == 0 || chart.states[state].kind > StateKind::Parallel) {
            state = random() % chart.states.size();
        }
        return state;
    };
    std::string transitions;
    for (int count = 0; count < 6; ++count) {
        transitions += fmt::format(
            "{{`from`: `S{}`, {}, `first`: true, `if`: `{}`, `do`: `{}`, `to`: `S{}`}},", anyState(),
            oneOf({"`after`: 150", "`after`: `100 * hp`", "`on`: `hit`", "`on`: `hit`", "`on`: `a`",
                   "`on`: `@tick`"}),
            oneOf({"true", "far > 2.5", "chance(0.5)", "event.damage > 500", "event.word == 'go'",
                   "foe == event.by", "hp > 1"}),
            oneOf({"hp += random(-1, 1)", "spare = event.damage", "hp = spare", "foe = event.by; idle += 1",
                   "if far < 1 { hp = 3 }", "send b after 120 as again", "idle = 6 / hp",
                   "if spare > 7 { raise c }"}),
            anyState());
    }
    std::string text = chart.toFileText();
    // Without pops and pushes in most charts, whose stacks would make the spaces huge.
    for (std::size_t at = 0; seed % 5 != 0 && (at = text.find("\"push\":true", at)) != std::string::npos;) {
        text.replace(at, 11, "\"push\":false");
    }
    const auto insertAfter = [&](const std::string& key, const std::string& items) {
        text.insert(text.find('"' + key + "\":[") + key.size() + 4, items);
    };
    if (usesNewWords) {
        for (int count = 0; count < 4; ++count) {
            const std::size_t source = anyState();
            const char* keys = oneOf(
                {"`every`: 200, `if`: `hp > limit`", "`on`: `a`, `once`: true",
                 "`on`: `b`, `cooldown`: `100 * hp`", "`if`: `elapsed(S{}) >= 100 * limit`",
                 "`on`: `c`, `if`: `elapsed(S{}) < 150`", "`on`: `hit`, `if`: `event.mood != Mood.calm`",
                 "`on`: `a`, `if`: `mood == Mood.sad and luck > limit`",
                 seed % 8 == 0 ? "`on`: `b`, `if`: `elapsed(S{}) % 7 == 3`"
                               : "`if`: `luck == 5`, `once`: true"});
            transitions += fmt::format(
                "{{`from`: `S{}`, {}, `first`: true, `do`: `{}`, `to`: `S{}`}},", source,
                fmt::format(fmt::runtime(keys), source),
                oneOf({"", "hp -= 1", "mood = event.mood", "idle = 6 / (luck - limit)"}), anyState());
        }
        if (const std::size_t busy = anyState(); chart.states[busy].children.empty()) {
            const std::string name = fmt::format("\"name\":\"S{}\",", busy);
            text.insert(text.find(name), "`task`: `walk(6 / fuel)`,");
            for (const char* outcome : {"@done", "@failed"}) {
                transitions +=
                    fmt::format("{{`from`: `S{}`, `on`: `{}`, `to`: `S{}`}},", busy, outcome, anyState());
            }
        }
        for (std::size_t at = 0; (at = text.find("\"pop\":true", at)) != std::string::npos; at += 30) {
            text.insert(at, "`resume`: true,");
        }
        insertAfter("host", "{`name`: `walk`, `task`: true, `params`: [{`name`: `pace`, `type`: `int`}]},");
        insertAfter("variables", "{`name`: `luck`, `type`: `int`, `min`: 0, `max`: 9, `input`: true},"
                                 "{`name`: `mood`, `type`: `Mood`, `input`: `start`},");
        text.insert(1, "`enums`: [{`name`: `Mood`, `values`: [`calm`, `glad`, `sad`]}], `constants`: "
                       "[{`name`: `limit`, `value`: 1}],"
                       "`variants`: [{`name`: `other`, `values`: {`limit`: 2, `hp`: 3}}],");
    }
    insertAfter("transitions", transitions);
    insertAfter("variables", "{`name`: `hp`, `value`: 1, `min`: 0, `max`: 3}, {`name`: `spare`, `value`: 0},"
                             "{`name`: `idle`, `value`: 0}, {`name`: `foe`, `type`: `agent`},");
    insertAfter("events", std::string("{`name`: `hit`, `params`: [") +
                              (usesNewWords ? "{`name`: `mood`, `type`: `Mood`}," : "") +
                              "{`name`: `damage`, `type`: `int`}, {`name`: "
                              "`word`, `type`: `string`},"
                              "{`name`: `by`, `type`: `agent`}]},");
    insertAfter("host", "{`name`: `far`, `returns`: `float`},");
    text.replace(text.find("\"statewick\":1"), 13,
                 seed % 2 == 0 ? "`tickEvery`: 100" : "`pacing`: `immediate`");
    return programOf(fmt::format("`rules`: [{{`never`: `in(S{}) and hp * fuel == {}`}}], {}", anyState(),
                                 random() % 4, text.substr(1, text.size() - 2)));
}

} // namespace statewick::test
