#include "tests/core/debug/lively_chart.h"

#include "core/base/json_parser.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"

#include <fmt/format.h>

namespace statewick::test {
namespace {

constexpr const char* livelyDeclarations =
    "`variables`: [{`name`: `fuel`, `value`: 3}, {`name`: `hp`, `value`: 5, `min`: 0, `max`: 9},"
    "{`name`: `mood`, `type`: `float`}, {`name`: `word`, `type`: `string`}, {`name`: `foe`, `type`: "
    "`agent`}],"
    "`events`: [`a`, `a.b`, `b`, `c`, {`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`}, {`name`: "
    "`by`, `type`: `agent`}]}],"
    "`host`: [{`name`: `note`, `params`: [{`name`: `what`, `type`: `int`}]}, {`name`: `sees`, `returns`: "
    "`bool`}],";

std::string livelyTransition(const RandomChart& chart, std::mt19937& random) {
    const auto oneOf = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[random() % texts.size()];
    };
    std::size_t source = 0;
    while (source == 0 || chart.states[source].kind > StateKind::Parallel) {
        source = random() % chart.states.size();
    }
    const char* trigger =
        oneOf({"`after`: `150`", "`after`: `random(40, 400)`", "`on`: `hit`", "`on`: `@tick`"});
    const char* guard = oneOf({"true", "sees", "chance(0.5)", "hp > 3 or sees and chance(0.3)"});
    const char* action =
        oneOf({"hp += random(-2, 2)", "mood = mood * 1.1 + 0.1; word = 'a#' + str(hp)",
               "hp -= event.damage; foe = event.by", "send b after 120 as again", "cancel again",
               "send c after 70 to foe", "if fuel > 0 { fuel -= 1; send hit(damage: 1, by: self) }"});
    const std::string target =
        random() % 3 == 0 ? "" : fmt::format(", `to`: `S{}`", 1 + random() % (chart.states.size() - 1));
    return fmt::format("{{`from`: `S{}`, {}, `if`: `{}`, `do`: `{}`{}}}", source, trigger, guard, action,
                       target);
}

} // namespace

std::shared_ptr<const Program> livelyProgram(unsigned seed) {
    const RandomChart chart(seed);
    const Json plain = parseJson(chart.toFileText())->root;
    std::mt19937 random(seed);
    std::string members = livelyDeclarations;
    members += seed % 4 == 0 ? "`pacing`: `stepped`," : "";
    members += seed % 3 == 0 ? "`tickEvery`: 100," : "";
    for (const char* key : {"name", "kind", "initial", "states"}) {
        members += fmt::format("`{}`: {},", key, toText(*plain.find(key)));
    }
    members += "`transitions`: [";
    for (std::size_t count = 0; count < chart.states.size(); ++count) {
        members += livelyTransition(chart, random) + ',';
    }
    return programOf(members + toText(*plain.find("transitions")).substr(1));
}

Input randomInput(const Definition& definition, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const int kind = below(20);
    if (kind < 6) {
        return definition.pacing == Pacing::Stepped && kind < 4 ? Input::step()
                                                                : Input::send(RandomChart::events[below(4)]);
    }
    if (kind < 8) {
        return Input::send(
            "hit", {{"damage", below(4)}, {"by", kind == 6 ? Value::agent("wolf") : Value::nobody()}});
    }
    if (kind < 15) {
        return Input::wait(kind < 12 ? 16 : below(500));
    }
    if (kind < 17) {
        return Input::set("fuel", 3);
    }
    if (kind < 19) {
        return Input::stub("sees", below(2) == 0);
    }
    return Input::jump(definition.states[1 + below(definition.states.size() - 1)].id);
}

std::vector<std::string> rowTexts(const Journal& journal) {
    std::vector<std::string> texts;
    for (const Journal::Entry& entry : journal.entries()) {
        texts.push_back(formatRow(entry.row));
    }
    return texts;
}

} // namespace statewick::test
