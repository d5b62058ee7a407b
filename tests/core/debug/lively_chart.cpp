#include "tests/core/debug/lively_chart.h"

#include "core/base/json_parser.h"
#include "core/scenario/tasks.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"

#include <fmt/format.h>

namespace statewick::test {
namespace {

constexpr const char* livelyDeclarations =
    "`enums`: [{`name`: `Pose`, `values`: [`up`, `down`, `far out`]}], `constants`: [{`name`: `pause`, "
    "`value`: 130}],"
    "`variables`: [{`name`: `fuel`, `value`: 3}, {`name`: `hp`, `value`: 5, `min`: 0, `max`: 9},"
    "{`name`: `mood`, `type`: `float`}, {`name`: `word`, `type`: `string`}, {`name`: `foe`, `type`: `agent`},"
    "{`name`: `pose`, `type`: `Pose`}],"
    "`events`: [`a`, `a.b`, `b`, `c`, {`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`},"
    "{`name`: `by`, `type`: `agent`}, {`name`: `how`, `type`: `Pose`, `value`: `down`}]}],"
    "`host`: [{`name`: `note`, `params`: [{`name`: `what`, `type`: `int`}]}, {`name`: `sees`, `returns`: "
    "`bool`},"
    "{`name`: `wish`, `returns`: `Pose`}, {`name`: `walk`, `task`: true, `params`: [{`name`: `how`, `type`: "
    "`Pose`}]}],";

/// Gives every ordinary leaf a task, and lists them.
Json withTasks(const Json& states, std::vector<std::string>& leaves) {
    Json::Array all;
    for (const Json& state : states.items()) {
        Json::Object members = state.members();
        const auto children = std::ranges::find(members, "states", &Json::Member::key);
        const Json* kind = state.find("kind");
        if (children != members.end() && !children->value.items().empty()) {
            children->value = withTasks(children->value, leaves);
        } else if (!kind || kind->text() == wordFor(StateKind::Ordinary)) {
            members.push_back({"task", "walk(pose)"});
            leaves.push_back(state.find("name")->text());
        }
        all.emplace_back(std::move(members));
    }
    return all;
}

/// One that uses a word of format 2.
std::string timelyTransition(const std::string& source, const std::string& target, std::mt19937& random) {
    const std::string keys[] = {
        "`on`: `@done`, `do`: `pose = wish`, `to`: `" + target + '`',
        "`on`: [`@done`, `@failed`], `do`: `hp += 1`, `to`: `" + source + '`',
        "`every`: `pause`, `if`: `pose != Pose.down`, `do`: `note(hp)`",
        "`cooldown`: `pause * 2`, `do`: `hp -= 1`",
        "`on`: `hit`, `first`: true, `cooldown`: `random(0, 300)`, `do`: `pose = event.how`",
        "`on`: `hit`, `first`: true, `once`: true, `to`: `" + target + '`',
        "`if`: `elapsed(" + source + ") >= pause`, `cooldown`: `1`, `to`: `" + target + '`',
        "`on`: `b`, `first`: true, `push`: true, `to`: `" + target + "`}, {`from`: `" + target +
            "`, `after`: `60`, `pop`: true, `resume`: true"};
    return "{`from`: `" + source + "`, " + keys[random() % std::size(keys)] + '}';
}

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
    return programOf(livelyMembers(seed));
}

std::string livelyMembers(unsigned seed) {
    const RandomChart chart(seed);
    const Json plain = parseJson(chart.toFileText())->root;
    std::mt19937 random(seed);
    std::string members = livelyDeclarations;
    members += seed % 4 == 0 ? "`pacing`: `stepped`," : "";
    members += seed % 3 == 0 ? "`tickEvery`: 100," : "";
    for (const char* key : {"name", "kind", "initial"}) {
        members += fmt::format("`{}`: {},", key, toText(*plain.find(key)));
    }
    members +=
        seed % 5 == 0 ? "" : "`variants`: [{`name`: `hard`, `values`: {`pause`: 45, `pose`: `far out`}}],";
    std::vector<std::string> leaves;
    members += "`states`: " + toText(withTasks(*plain.find("states"), leaves)) + ", `transitions`: [";
    for (std::size_t count = 0; count < 2 * leaves.size(); ++count) {
        members += timelyTransition(leaves[count / 2], leaves[random() % leaves.size()], random) + ',';
    }
    for (std::size_t count = 0; count < chart.states.size(); ++count) {
        members += livelyTransition(chart, random) + ',';
    }
    return members + toText(*plain.find("transitions")).substr(1);
}

Input randomInput(const Machine& machine, std::mt19937& random) {
    const Definition& definition = machine.program().definition();
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const int kind = below(25);
    if (const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks; kind > 21 && !tasks.empty()) {
        // By their states, since a restore does not keep their ages.
        const auto task = kind == 22 ? std::ranges::min_element(tasks, {}, &Ongoing::Task::state)
                                     : std::ranges::max_element(tasks, {}, &Ongoing::Task::state);
        return inputToFinish(machine, task - tasks.begin(), below(3) > 0);
    }
    if (kind > 19) {
        const Value pose = definition.enums.front().values[below(3)].name;
        return kind == 20 ? Input::set("pose", pose) : Input::stub("wish", pose);
    }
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
