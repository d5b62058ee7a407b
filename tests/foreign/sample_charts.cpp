#include "tests/foreign/sample_charts.h"

#include "core/check/machine_file.h"
#include "core/compile/compile.h"
#include "tests/conformance/random_code.h"
#include "tests/core/runtime/random_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace statewick::test {
namespace {

Definition compiledSample(Chart chart) {
    Compilation compilation = compileChart({std::move(chart)});
    for (const Problem& problem : compilation.problems) {
        if (problem.severity() == Severity::Error) {
            qFatal("%s", describe(problem).c_str());
        }
    }
    return std::move(compilation.definition);
}

/// Adds code, timers and choices to the bare shape of a RandomChart.
class SampleEnricher {
public:
    SampleEnricher(Chart& chart, unsigned seed) : m_chart(chart), m_draws(seed) {}

    void enrich() {
        const std::string enums = "`enums`: [{`name`: `Stance`, `values`: [`bold`, `shy`]}], ";
        m_chart.declarations =
            chartOf(enums + replaced(randomCodeDeclarations, "random(0, 2)", "1") + ", `states`: []")
                .declarations;
        m_chart.openEvents = m_draws.oneIn(4);
        for (Shared<Transition>& transition : m_chart.transitions.edit()) {
            enrichTransition(transition.edit());
        }
        enrichChildren(m_chart.root.edit());
    }

private:
    /// Others neither saturate their ints nor share our random numbers, as the manual says.
    std::string code(const std::string& pattern) {
        constexpr std::string_view avoided[] = {"random", "chance", "21474836", "46341",
                                                "e300",   "e-300",  "% 300",    "to "};
        const std::string text = randomCode(m_draws, pattern);
        const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
        return std::ranges::any_of(avoided, has) ? code(pattern) : text;
    }

    void enrichTransition(Transition& transition) {
        if (m_draws.oneIn(5)) {
            // No two are due at once by accident.
            transition.on.clear();
            transition.after =
                std::to_string(150 + 37 * m_draws.below(12)) + (m_draws.oneIn(3) ? " + hp" : "");
        } else if (m_draws.oneIn(6)) {
            transition.on =
                m_draws.oneIn(2) ? std::vector<std::string>{"hit"} : std::vector<std::string>{"hit", "a.b"};
            transition.guard += " and fuel > 0";
        }
        transition.guard += m_draws.oneIn(5) ? code(" and $b") : "";
        transition.action += m_draws.oneIn(3) ? code("; $s") : "";
    }

    void enrichChildren(State& parent) {
        std::vector<std::string> names;
        for (Shared<State>& shared : parent.children) {
            State& child = shared.edit();
            if (isHistory(child.kind)) {
                continue;
            }
            names.push_back(child.name);
            (m_draws.oneIn(2) ? child.entry : child.exit) += m_draws.oneIn(4) ? code("; $s; $s") : "";
            enrichChildren(child);
        }
        if (parent.kind == StateKind::Ordinary && !names.empty() && m_draws.oneIn(3)) {
            addChoice(parent, names);
        }
    }

    void addChoice(State& parent, const std::vector<std::string>& siblings) {
        State choice;
        choice.id = choice.name = "Pick" + parent.name;
        choice.kind = StateKind::Choice;
        const auto add = [&](const std::string& from, const std::string& to, std::vector<std::string> on,
                             std::string guard) {
            Transition transition;
            transition.id = fmt::format("added{}", m_chart.transitions->size());
            transition.from = {from};
            transition.to = {to};
            transition.on = std::move(on);
            transition.guard = std::move(guard);
            m_chart.transitions.edit().emplace_back(std::move(transition));
        };
        add(siblings.front(), choice.name, {"hit"}, {});
        add(choice.name, m_draws.oneOf(siblings), {}, code("$b"));
        add(choice.name, m_draws.oneOf(siblings), {}, {});
        parent.children.emplace_back(std::move(choice));
    }

    Chart& m_chart;
    Draws m_draws;
};

/// Adds the words of format 2 to a RandomChart.
class Format2Enricher {
public:
    Format2Enricher(Chart& chart, unsigned seed) : m_chart(chart), m_draws(seed) {}

    void enrich() {
        const Chart added =
            chartOf("`enums`: [{`name`: `Mood`, `values`: [`calm`, `very cross`]}], "
                    "`variables`: [{`name`: `mood`, `type`: `Mood`}, {`name`: `beats`, `value`: 0}], "
                    "`constants`: [{`name`: `moods`, `type`: `Mood`, `value`: [`very cross`, `calm`]}], "
                    "`host`: [{`name`: `work`, `task`: true, `params`: [{`name`: `name`, `type`: `int`}, "
                    "{`name`: `how`, `type`: `Mood`}]}, "
                    "{`name`: `felt`, `returns`: `Mood`}, {`name`: `tell`, `params`: [{`name`: `text`, "
                    "`type`: `string`, `translate`: true}]}], `states`: []");
        for (const DeclarationKind kind : declarationKinds) {
            std::ranges::copy(added.declared(kind), std::back_inserter(m_chart.editDeclared(kind)));
        }
        for (Shared<Transition>& transition : m_chart.transitions.edit()) {
            enrichTransition(transition.edit());
        }
        enrichChildren(m_chart.root.edit());
    }

private:
    void enrichTransition(Transition& transition) {
        transition.once = m_draws.oneIn(6);
        transition.cooldown =
            !transition.once && m_draws.oneIn(5) ? std::to_string(1009 + 2 * m_draws.below(400)) : "";
        if (m_draws.oneIn(6)) {
            transition.on.clear();
            transition.after = std::to_string(410 + 38 * m_draws.below(12));
            transition.repeats = true;
        }
        transition.guard += m_draws.oneIn(5) ? m_draws.oneOf({" and mood != Mood.calm", " and felt == mood",
                                                              " and moods[beats % 2] == felt"})
                                             : "";
        transition.action +=
            m_draws.oneIn(2)
                ? m_draws.oneOf(
                      {"; mood = felt; beats += 1", "; mood = beats > 2 ? Mood.calm : Mood.'very cross'",
                       "; tell('{beats} {mood} {moods} {{beats}}')", "; tell(str(mood) + '{beats}')"})
                : "";
    }

    static bool mayFinish(const State& state) {
        return state.kind == StateKind::Parallel ||
               std::ranges::any_of(state.children, [](const Shared<State>& child) {
                   return child->kind == StateKind::Final;
               });
    }

    void enrichChildren(State& parent) {
        for (Shared<State>& shared : parent.children) {
            State& child = shared.edit();
            if (child.kind == StateKind::Ordinary && !mayFinish(child) && m_draws.oneIn(2)) {
                child.task = fmt::format("work({}, {})", ++m_tasks, m_draws.oneOf({"Mood.calm", "moods[0]"}));
                addOutcomes(child, parent);
            }
            enrichChildren(child);
        }
    }

    void addOutcomes(const State& state, const State& parent) {
        for (const char* outcome : {"@done", "@failed"}) {
            Transition transition;
            transition.id = fmt::format("outcome{}", m_chart.transitions->size());
            transition.from = {state.name};
            transition.to = m_draws.oneIn(3)
                                ? References()
                                : References{parent.children[m_draws.below(parent.children.size())]->name};
            transition.on = {outcome};
            transition.guard = m_draws.oneIn(2) ? "felt == Mood.calm" : "";
            transition.action = fmt::format("tell('{}')", outcome);
            if (!m_draws.oneIn(4)) {
                m_chart.transitions.edit().emplace_back(std::move(transition));
            }
        }
    }

    Chart& m_chart;
    Draws m_draws;
    int m_tasks = 0;
};

void cutState(Definition& definition, StateIndex index) {
    Definition::State& state = definition.states[index];
    std::vector<StateIndex> children = definition.tree.children(index);
    std::erase_if(children, [&](StateIndex child) { return isHistory(definition.kindOf(child)); });
    children.resize(children.empty() || definition.isParallel(index) ? 0 : 1);
    if (!isHistory(state.kind) && state.initial != children) {
        state.initial = children;
    } else if (state.tick) {
        state.tick = nullptr;
    } else if (state.entry || state.exit || !state.task) {
        state.entry = state.exit = nullptr;
    } else {
        state.task = nullptr;
        std::erase_if(definition.transitions,
                      [&](const Definition::Transition& each) { return each.source == index; });
    }
}

} // namespace

Definition definitionOf(const std::string& members) {
    return compiledSample(chartOf(members));
}

std::vector<SampleChart> exampleSamples() {
    std::vector<SampleChart> samples;
    for (const std::string& path : sourceFiles("resources/examples", ".fsm.json")) {
        if (std::optional<Definition> definition = loadMachineFile(path)->definition) {
            samples.push_back(
                {QFileInfo(QString::fromStdString(path)).baseName().toStdString(), std::move(*definition)});
        }
    }
    return samples;
}

std::vector<SampleChart> randomSamples(unsigned count) {
    std::vector<SampleChart> samples;
    for (unsigned seed = 0; seed < count; ++seed) {
        Chart chart = readChart(RandomChart(seed).toFileText())->chart;
        if (seed % 2 == 1) {
            SampleEnricher(chart, seed).enrich();
        }
        samples.push_back({fmt::format("seed{}", seed), compiledSample(std::move(chart))});
    }
    return samples;
}

std::vector<SampleChart> format2Samples(unsigned count) {
    std::vector<SampleChart> samples;
    for (unsigned seed = 0; seed < count; ++seed) {
        Chart chart = readChart(RandomChart(seed).toFileText())->chart;
        Format2Enricher(chart, seed).enrich();
        samples.push_back({fmt::format("words{}", seed), compiledSample(std::move(chart))});
    }
    return samples;
}

const std::vector<std::string>& hostileTexts() {
    static const std::vector<std::string> texts{"plain words",
                                                "say \"hi\"",
                                                "it's",
                                                "a;b: c",
                                                "<b>bold<b>",
                                                "<script>alert(1)<script>",
                                                "&amp; &#60; #35;",
                                                "]]> --> <!-- --",
                                                "back\\slash\\n\\N",
                                                "line\nbreak",
                                                "%%{init: {}}%%",
                                                "direction LR",
                                                "direction",
                                                "LRx",
                                                "state",
                                                "note",
                                                "end note",
                                                "class",
                                                "default",
                                                "title",
                                                "root_start",
                                                "[[fork]]",
                                                "<<choice>>",
                                                "a --> b",
                                                "{ }",
                                                "`code`",
                                                "$$x$$ ${y} $z",
                                                "%date()",
                                                "!include x",
                                                "@enduml",
                                                "' comment",
                                                "__proto__",
                                                "constructor",
                                                "=1+2",
                                                "+1",
                                                "-1",
                                                "#top",
                                                "1",
                                                "2. item",
                                                "a.b",
                                                "[x](y)",
                                                "__under__ ~~x~~",
                                                "Größe 😀 中文",
                                                "a,b",
                                                " padded ",
                                                "entry",
                                                "always",
                                                "after 2s",
                                                "style a:#f00;",
                                                "\x01\x7f\xE2\x80\xA8"};
    return texts;
}

SampleChart hostileSample() {
    Json states;
    Json events;
    Json transitions;
    const std::vector<std::string>& texts = hostileTexts();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const std::string& text = texts[index];
        const std::string event = text.starts_with('@') || text == "__proto__" ? "on " + text : text;
        const std::string say = fmt::format("say({})", toLiteral("/'*" + text + "*'/"));
        Json state = Json::Object{{"name", text}, {"entry", say}};
        if (index % 3 == 0) {
            state.add("states", Json::Array{Json::Object{{"name", "Inner"}}});
        }
        states.append(std::move(state));
        events.append(event);
        transitions.append(Json::Object{{"from", text},
                                        {"on", event},
                                        {"if", "word != " + toLiteral(text)},
                                        {"do", "word = " + toLiteral(text)},
                                        {"to", texts[(index + 1) % texts.size()]}});
        transitions.append(Json::Object{{"from", text}, {"on", event}, {"do", say}});
        transitions.append(
            Json::Object{{"from", text}, {"after", 100}, {"to", texts[(index + 1) % texts.size()]}});
    }
    const Json say = Json::Object{
        {"name", "say"}, {"params", Json::Array{Json::Object{{"name", "text"}, {"type", "string"}}}}};
    const Json word = Json::Object{{"name", "word"}, {"value", "]]> %%{ /' </x>"}};
    const Json file = Json::Object{{"statewick", 1},
                                   {"name", "\"a\" --> <b> */ %%"},
                                   {"variables", Json::Array{word}},
                                   {"events", events},
                                   {"host", Json::Array{say}},
                                   {"states", states},
                                   {"transitions", transitions}};
    return {"hostile", compiledSample(readChart(toText(file))->chart)};
}

ForeignExport exportOf(const Definition& definition, ForeignFormat format) {
    Result<ForeignExport> exported = exportForeign(definition, format);
    if (!exported) {
        qFatal("%s", exported.error().message.c_str());
    }
    return std::move(*exported);
}

std::vector<ExportLoss> caveatsAboutQt(const ForeignExport& exported) {
    std::vector<ExportLoss> caveats = exported.caveats;
    std::erase_if(caveats,
                  [](const ExportLoss& each) { return each.message.find("Qt puts") == std::string::npos; });
    return caveats;
}

std::optional<Definition> cutDownFor(Definition definition, ForeignFormat format, bool heedsCaveats) {
    constexpr int mostRounds = 10;
    for (int round = 0; round < mostRounds; ++round) {
        const ForeignExport exported = exportOf(definition, format);
        const std::vector<ExportLoss> losses =
            exported.losses.empty() && heedsCaveats ? caveatsAboutQt(exported) : exported.losses;
        if (losses.empty()) {
            return definition;
        }
        definition.pacing = Pacing::Immediate;
        definition.variants.clear();
        for (const ExportLoss& loss : losses) {
            if (loss.element.kind == Element::Kind::Transition) {
                std::erase_if(definition.transitions,
                              [&](const Definition::Transition& each) { return each.id == loss.element.id; });
                continue;
            }
            const auto found = std::ranges::find(definition.states, loss.element.id, &Definition::State::id);
            const bool isChart = loss.element.kind == Element::Kind::Chart;
            cutState(definition,
                     isChart ? rootState : static_cast<StateIndex>(found - definition.states.begin()));
        }
    }
    return std::nullopt;
}

} // namespace statewick::test
