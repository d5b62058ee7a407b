#include "tests/conformance/random_trials.h"

#include "core/scenario/tasks.h"
#include "tests/conformance/cpp_adapter.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::test {
namespace {

/// Takes the shape of a RandomChart, and adds code, time, choices and settings.
class ChartEnricher {
public:
    explicit ChartEnricher(unsigned seed) : m_chart(seed), m_draws(seed) {}

    std::string members() {
        const Json plain = jsonOf(m_chart.toFileText());
        Json chart = Json::Object{{"id", "random"},
                                  {"name", "Dealt"},
                                  {"pacing", m_draws.oneIn(3) ? "stepped" : "immediate"},
                                  {"openEvents", m_draws.oneIn(3)},
                                  {"kind", *plain.find("kind")},
                                  {"initial", *plain.find("initial")},
                                  {"states", children(plain, 0)}};
        if (m_draws.oneIn(2)) {
            chart.add("tickEvery", 200);
        }
        for (const Json& each : plain.find("transitions")->items()) {
            m_transitions.push_back(transition(each));
        }
        // A save of one chart finds a value renamed, or gone, in another.
        chart.add("enums", jsonOf(m_draws.oneOf(
                               {"[{`name`: `Stance`, `values`: [`bold`, `shy`, `sly`]}]",
                                "[{`name`: `Stance`, `values`: [`shy`, `bold`]}]",
                                "[{`name`: `Stance`, `values`: [`bold`, {`name`: `shy`, `id`: `sly`}]}]"})));
        chart.add("transitions", m_transitions);
        const std::string text = toText(chart);
        return fmt::format("{}, {}", text.substr(1, text.size() - 2), randomCodeDeclarations);
    }

private:
    static void change(Json::Object& object, const std::string& key, Json value) {
        std::erase_if(object, [&](const Json::Member& member) { return member.key == key; });
        object.push_back({key, std::move(value)});
    }

    void extend(Json::Object& object, const std::string& key, const std::string& pattern) {
        const auto found = std::ranges::find(object, key, &Json::Member::key);
        change(object, key, found->value.text() + randomCode(m_draws, pattern));
    }

    Json children(const Json& parent, int index) {
        Json list = Json::Array();
        const std::vector<int>& indices = m_chart.states[index].children;
        for (std::size_t position = 0; position < indices.size(); ++position) {
            list.append(state(parent.find("states")->items()[position], indices[position]));
        }
        if (m_chart.states[index].kind == StateKind::Ordinary && !indices.empty() && m_draws.oneIn(2)) {
            list.append(choiceAmong(index));
        }
        return list;
    }

    Json state(const Json& plain, int index) {
        Json::Object state = plain.members();
        change(state, "id", *plain.find("name"));
        change(state, "states", children(plain, index));
        if (isHistory(m_chart.states[index].kind)) {
            return state;
        }
        if (m_draws.oneIn(3)) {
            extend(state, m_draws.oneOf({"entry", "exit"}), "; $s; $s");
        }
        if (m_draws.oneIn(6)) {
            change(state, "tick", randomCode(m_draws, "$s"));
        }
        if (m_draws.oneIn(20)) {
            change(state, "leaveIf", randomCode(m_draws, "$b"));
        }
        const bool isPlain = m_chart.states[index].kind == StateKind::Ordinary;
        if (isPlain && index % 3 == 0) {
            change(state, "rests", true);
        }
        const auto isFinal = [this](int child) { return m_chart.states[child].kind == StateKind::Final; };
        if (isPlain && m_chart.states[index].children.empty() && m_draws.oneIn(8)) {
            change(state, "chart", sourcePath("tests/conformance/strike.fsm.json"));
            change(state, "with",
                   jsonOf(m_draws.oneOf(
                       {"{`windUp`: `limit * 50`, `cries`: `barks`}", "{`windUp`: 75}", "{}"})));
        }
        if (isPlain && std::ranges::none_of(m_chart.states[index].children, isFinal) && m_draws.oneIn(3)) {
            change(state, "task", randomCode(m_draws, m_draws.oneOf({"walk($i)", "walk(n)", "wave"}), 1));
            addOutcomes(index);
        }
        return state;
    }

    void addOutcomes(int index) {
        const std::string name = fmt::format("S{}", index);
        for (const char* outcome : {"@done", "@failed"}) {
            Json transition = Json::Object{{"from", name},
                                           {"on", outcome},
                                           {"if", "fuel > 0"},
                                           {"do", randomCode(m_draws, "fuel -= 1; $s", 1)}};
            if (m_draws.oneIn(2)) {
                transition.add("to", name);
            }
            m_transitions.push_back(std::move(transition));
        }
    }

    bool goesBack(const Json& transition) const {
        const auto isHistoryState = [this](const Json& target) {
            return isHistory(
                m_chart.states[std::stoi(target.text().substr(target.text().rfind('S') + 1))].kind);
        };
        const Json* pop = transition.find("pop");
        const Json* targets = transition.find("to");
        return (pop && pop->isTrue()) || (targets && std::ranges::any_of(targets->items(), isHistoryState));
    }

    void addTime(Json::Object& transition) {
        if (goesBack(transition) && !m_draws.oneIn(4)) {
            change(transition, "resume", true);
        }
        if (m_draws.oneIn(6)) {
            change(transition, "cooldown", randomCode(m_draws, m_draws.oneOf({"150", "400", "$i % 500"}), 1));
        } else if (m_draws.oneIn(12)) {
            change(transition, "once", true);
        }
    }

    Json choiceAmong(int parent) {
        const std::string name = fmt::format("Pick{}", parent);
        const std::vector<int> siblings = m_chart.childStates(parent);
        const auto sibling = [&] { return fmt::format("S{}", siblings[m_draws.below(siblings.size())]); };
        m_transitions.emplace_back(
            Json::Object{{"from", fmt::format("S{}", siblings[0])}, {"on", "hit"}, {"to", name}});
        m_transitions.emplace_back(Json::Object{{"from", name}, {"to", sibling()}});
        for (const char* weight : {"3", "$i", "hp"}) {
            m_transitions.emplace_back(Json::Object{{"from", name},
                                                    {"to", sibling()},
                                                    {"if", randomCode(m_draws, "$b or $b", 0)},
                                                    {"weight", randomCode(m_draws, weight)}});
        }
        return Json::Object{{"name", name}, {"id", name}, {"kind", "choice"}};
    }

    Json transition(const Json& plain) {
        Json::Object transition = plain.members();
        change(transition, "id", fmt::format("t{}", m_transitions.size()));
        if (m_draws.oneIn(5)) {
            change(transition, "on", Json());
            change(transition, m_draws.oneIn(3) ? "every" : "after",
                   randomCode(m_draws, m_draws.oneIn(8) ? "hp > 9 ? 100 : -1 / fuel" : "clamp($i, 100, 400)",
                              1));
        } else if (m_draws.oneIn(10)) {
            change(transition, "on", Json());
            change(transition, "cooldown", "75");
            change(transition, "if",
                   fmt::format(
                       fmt::runtime(m_draws.oneOf({"elapsed(S{}) >= limit * 60", "not (elapsed(S{}) <= 99.5)",
                                                   "150 == elapsed(S{})"})),
                       1 + m_draws.below(m_chart.states.size() - 1)));
            return transition;
        } else if (m_draws.oneIn(6)) {
            change(transition, "on", m_draws.oneOf({"hit", "@tick"}));
            extend(transition, "if", " and fuel > 0");
        }
        if (m_draws.oneIn(5)) {
            extend(transition, "if", " and $b");
        }
        if (m_draws.oneIn(3)) {
            change(transition, "do", plain.find("do")->text() + randomCode(m_draws, "; $s", 3));
        }
        addTime(transition);
        return transition;
    }

    RandomChart m_chart;
    Draws m_draws;
    Json::Array m_transitions;
};

Input randomWrongEvent(Draws& draws) {
    const std::vector<Input> inputs{Input::send("a.new"),
                                    Input::send("secret"),
                                    Input::send("@tick"),
                                    Input::send("hit"),
                                    Input::send("pose", {{"mien", "sly"}}),
                                    Input::send("pose", {{"mien", "shy"}}),
                                    Input::finishTask("wave", true, 1),
                                    Input::send("hit", {{"power", 1.5}}),
                                    Input::send("a", {{"power", 1}}),
                                    Input::send("hit", {{"power", 1}, {"loud", "very"}})};
    return inputs[draws.below(inputs.size())];
}

Input randomSetting(Draws& draws) {
    const std::vector<Input> inputs{Input::set("fuel", 4),
                                    Input::set("fuel", 4),
                                    Input::set("hp", draws.below(20) - 5),
                                    Input::set("x", draws.below(1000) / 7.0),
                                    Input::set("foe", Value::agent("wolf")),
                                    Input::stub("sees", draws.oneIn(2)),
                                    Input::set("n", 2),
                                    Input::set("stance", draws.oneOf({"shy", "sly"})),
                                    Input::stub("posture", draws.oneOf({"shy", "bold"})),
                                    Input::stub("range", draws.below(16), {{{}, "wolf"}}),
                                    Input::roll(draws.oneIn(2) ? Value(draws.below(4)) : Value(true))};
    return inputs[draws.below(inputs.size())];
}

Input randomInput(const Machine& machine, Draws& draws) {
    const Definition& definition = machine.program().definition();
    const int kind = draws.below(20);
    if (kind == 0 || (machine.status() != Status::Running && draws.oneIn(2))) {
        return Input::jump(definition.states[1 + draws.below(definition.states.size() - 1)].id);
    }
    if (!machine.queue().empty() && !draws.oneIn(3)) {
        return Input::step();
    }
    if (const std::size_t running = machine.ongoing().tasks.size(); running > 0 && draws.oneIn(6)) {
        const int position = draws.below(running);
        return inputToFinish(machine, position, !draws.oneIn(3));
    }
    if (kind == 1) {
        return randomWrongEvent(draws);
    }
    if (kind < 6) {
        return randomSetting(draws);
    }
    if (kind < 9) {
        return Input::wait(draws.below(6) * 75);
    }
    if (kind < 12) {
        return Input::send("hit", {{"power", draws.below(9) - 2}, {"who", Value::agent("wolf")}});
    }
    return Input::send(draws.oneOf(RandomChart::events));
}

} // namespace

Definition randomDefinition(unsigned seed) {
    return programOf(ChartEnricher(seed).members())->definition();
}

Definition randomFrameDefinition(unsigned seed) {
    Draws draws(seed);
    // The deepest code is more than a runtime writes out.
    const int depth = seed % 10 == 0 ? 7 : 3;
    const auto state = [&](const char* name) {
        return Json(Json::Object{
            {"name", name},
            {"tick", randomCode(draws, "$s; n = $i; x = $f; show($i, $f, $t); note(event.dt)", depth)},
            {"leaveIf", draws.oneIn(3) ? "flag" : "true"}});
    };
    Json parent = state("S1");
    parent.add("states", Json::Array{state("S2"), state("S3")});
    Json transitions;
    for (int count = 0; count < 10; ++count) {
        Json transition = Json::Object{{"from", draws.oneOf({"S1", "S2", "S3", "S4"})},
                                       {"to", draws.oneOf({"S2", "S3", "S4"})},
                                       {"if", randomCode(draws, "$b and $b and fuel > 0", depth)},
                                       {"do", "fuel -= 1"}};
        if (draws.oneIn(3)) {
            transition.add("on", "@tick");
        }
        if (seed % 2 == 1 && draws.oneIn(3)) {
            transition.add("cooldown", "100ms");
        }
        transitions.append(std::move(transition));
    }
    return programOf(fmt::format("`enums`: [{{`name`: `Stance`, `values`: [`bold`, `shy`, `sly`]}}], "
                                 "`states`: {}, `transitions`: {}, {}",
                                 toText(Json::Array{parent, state("S4")}), toText(transitions),
                                 randomCodeDeclarations))
        ->definition();
}

void makeRandomCalls(TrialRecorder& recorder, Draws& draws, int count) {
    for (int made = 0; made < count; ++made) {
        if (draws.oneIn(8)) {
            recorder.askWhetherItCan(draws.oneOf({"a", "a.b", "a.new", "b", "c", "hit", "secret"}));
        }
        recorder.apply(randomInput(recorder.machine(), draws));
    }
}

Json::Array randomHooks(const Definition& definition, Draws& draws) {
    const auto state = [&] {
        return draws.oneIn(3) ? "*" : definition.tree.path(1 + draws.below(definition.states.size() - 1));
    };
    const Json reactions =
        jsonOf("[null, null, null, [`send`, `a`, {}, `wolf`], [`send`, `nonsense`, {}, null],"
               "[`set`, `hp`, 1], [`step`], [`advance`, 120], [`can`, `b`, {}], [`save`],"
               "[`jump`, `S1`], [`unhook`, `h0`], [`reset`], [`finish`, `walk`, 0, true]]");
    Json::Array hooks;
    for (int index = 0; index < 9; ++index) {
        const std::string kind = draws.oneOf(
            {"leave", "leave", "enter", "enter", "change", "change", "rest", "log", "fault", "warning"});
        const std::string subject = state();
        const bool vetoes = kind == "leave" && subject != "*" && draws.oneIn(2);
        const Json reaction = vetoes ? "veto" : reactions.items()[draws.below(reactions.items().size())];
        hooks.emplace_back(Json::Array{"hook", fmt::format("h{}", index), kind, subject, state(), reaction});
    }
    return hooks;
}

Trial withHooks(Trial trial, const Json::Array& hooks) {
    trial.name += " with hooks";
    trial.calls.insert(trial.calls.begin(), hooks.begin(), hooks.end());
    takeLinesFromCpp(trial);
    return trial;
}

Json::Array withCallsOfAGame(const Json::Array& calls, Draws& draws) {
    const Json extras = jsonOf(
        "[[[`reset`], [`start`, {`n`: 1, `hp`: 3}]], [[`seconds`, 0.0625], [`seconds`, 0.01671875], "
        "[`save`]],"
        "[[`translate`, {`Halt`: `Stopp, {word} {hp}`, `wolf`: ``, `Hah`: `{swings}{windUp}`}]],"
        "[[`instantly`, `walk`, true]], [[`instantly`, `wave`, false]], [[`late`, true]], [[`late`, false]],"
        "[[`constant`, `limit`], [`constant`, `primes`], [`constant`, `nonsense`]]]");
    Json::Array mixed;
    for (const Json& call : calls) {
        mixed.push_back(call);
        if (draws.oneIn(6)) {
            std::ranges::copy(extras.items()[draws.below(extras.items().size())].items(),
                              std::back_inserter(mixed));
        }
    }
    return mixed;
}

} // namespace statewick::test
