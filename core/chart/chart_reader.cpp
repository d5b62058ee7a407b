#include "core/chart/chart_reader.h"

#include "core/base/phrase.h"
#include "core/chart/declaration_json.h"
#include "core/chart/transition_ids.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline charts {
namespace {

/// Gives every element an id of its own: the one it was written with, unless an earlier element has that too.
class IdRegistry {
public:
    explicit IdRegistry(const Json& root) { reserveWritten(root); }

    Id claim(const Id& written, const std::string& seed, const std::string& prefix = {}) {
        if (!written.empty() && m_claimed.insert(written).second) {
            return written;
        }
        // The count keeps many namesakes from trying each other's ids in turn.
        Id id = prefix + derivedId(seed);
        while (m_written.contains(id) || !m_claimed.insert(id).second) {
            id += std::to_string(m_claimed.size());
            id = derivedId(id).insert(0, prefix);
        }
        return id;
    }

    /// The id, if an earlier element of this kind was written with it too.
    Id repeated(const Id& written, char kind) {
        return written.empty() || m_seenByKind.insert(kind + written).second ? Id() : written;
    }

private:
    void reserveWritten(const Json& element) {
        if (const Json* id = element.find("id")) {
            m_written.insert(id->text());
        }
        for (const char* key : {"states", "transitions", "variables"}) {
            if (const Json* list = element.find(key)) {
                std::ranges::for_each(list->items(), [this](const Json& item) { reserveWritten(item); });
            }
        }
    }

    std::unordered_set<Id> m_written;
    std::unordered_set<Id> m_claimed;
    std::unordered_set<std::string> m_seenByKind;
};

class ChartReader {
public:
    ChartReader(SourceMap& source, FirstError& complaint)
        : m_source(source), m_complaint(complaint), m_ids(source.root()) {}

    Chart read() {
        JsonFields fields(m_source.root(), phraseForLater("the chart"), m_complaint);
        Chart chart;
        if (!hasKnownVersion(fields)) {
            return chart;
        }
        chart.name = fields.text("name");
        chart.id = m_ids.claim(fields.text("id"), "chart:" + chart.name);
        chart.note = fields.text("note");
        chart.pacing = fields.word<Pacing>("pacing").value_or(Pacing::Immediate);
        chart.tickEvery = fields.integer("tickEvery");
        chart.openEvents = fields.flag("openEvents");
        chart.uses = fields.texts("uses");
        readDeclarations(fields, chart);
        readVariants(fields, chart);
        State& root = chart.root.edit();
        root.kind = fields.word<StateKind>("kind").value_or(StateKind::Ordinary);
        root.initial = fields.texts("initial");
        fields.require("states");
        readChildren(fields, root, "state", 1);

        for (const Json& transition : fields.list("transitions")) {
            readTransitions(transition);
        }
        chart.transitions = identifiedTransitions();
        for (const Json& rule : fields.list("rules")) {
            chart.rules.edit().push_back(readRule(rule));
        }
        if (const Json* target = fields.take("export"); target && !target->isNull()) {
            chart.exportTarget = readExportTarget(*target);
        }
        readLayout(fields, chart);
        chart.unknown = fields.rest();
        return chart;
    }

private:
    bool hasKnownVersion(JsonFields& fields) {
        const Json& root = m_source.root();
        if (root.find("statewickWorld")) {
            m_complaint.raise(root,
                              phrase("this is a world, where a chart is needed; name one of its charts"));
        } else if (root.find("statewickEngine")) {
            m_complaint.raise(
                root, phrase("this is an export for a game engine; name the chart that it came from"));
        } else if (!root.find("statewick")) {
            m_complaint.raise(root,
                              phrase("this is not a Statewick chart; a chart starts with \"statewick\": 2"));
        }
        fields.require("statewick");
        const int version = fields.integer("statewick").value_or(chartFormatVersion);
        if (version > chartFormatVersion) {
            m_complaint.raise(*root.find("statewick"),
                              phrase("this chart has format version {}, which is newer than this "
                                     "program's {}; update Statewick",
                                     version, chartFormatVersion));
        } else if (version < 1) {
            fields.refuse("statewick", *root.find("statewick"), phrase("the format version, 1 or 2"));
        }
        m_version = version;
        return !m_complaint;
    }

    void readDeclarations(JsonFields& fields, Chart& chart) {
        for (const DeclarationKind kind : declarationKinds) {
            if (kind == DeclarationKind::Enum && m_version == 1) {
                continue;
            }
            for (const Json& json : fields.list(wordFor(kind))) {
                Declaration declaration = declarationFromJson(json, kind, m_complaint, m_version);
                if (kind == DeclarationKind::Variable) {
                    declaration.repeatedId = m_ids.repeated(declaration.id, 'v');
                    declaration.id = m_ids.claim(declaration.id, "variable:" + declaration.name);
                }
                chart.editDeclared(kind).push_back(std::move(declaration));
            }
        }
    }

    void readVariants(JsonFields& fields, Chart& chart) {
        if (m_version == 1) {
            return;
        }
        for (const Json& variant : fields.list("variants")) {
            if (chart.variants->size() >= bounds::variants) {
                return m_complaint.raise(
                    variant, phrase("the chart is past the limit of 1,000 variants; remove some"));
            }
            chart.variants.edit().push_back(variantFromJson(variant, m_complaint));
        }
    }

    std::vector<Setting> readSettings(JsonFields& state) {
        const Json members = takeMembers(state, "with");
        std::vector<Setting> settings;
        for (const Json::Member& member : members.members()) {
            const Json alone = Json::Object{member};
            JsonFields fields(alone, phraseForLater("'with'"), m_complaint);
            settings.push_back({member.key, takeExpression(fields, member.key)});
        }
        return settings;
    }

    void readChildren(JsonFields& fields, State& parent, const std::string& seed, int depth) {
        for (const Json& child : fields.list("states")) {
            if (depth > bounds::nesting) {
                m_complaint.raise(child, phrase("states are nested past the limit of {} levels; flatten "
                                                "the chart",
                                                bounds::nesting));
            } else if (++m_stateCount > bounds::states) {
                m_complaint.raise(child,
                                  phrase("the chart is past the limit of 100,000 states; split it up"));
            }
            if (m_complaint) {
                return;
            }
            parent.children.emplace_back(readState(child, seed, depth));
        }
    }

    State readState(const Json& json, const std::string& parentSeed, int depth) {
        JsonFields fields(json, phraseForLater("a state"), m_complaint);
        State state;
        fields.require("name");
        state.name = fields.text("name");
        const std::string seed = parentSeed + '/' + state.name;
        state.id = m_ids.claim(fields.text("id"), seed);
        state.repeatedId = m_ids.repeated(fields.text("id"), 's');
        m_source.record(state.id, json);
        state.kind = fields.word<StateKind>("kind").value_or(StateKind::Ordinary);
        state.initial = fields.texts("initial");
        state.historyDefault = fields.texts("default");
        state.outcome = fields.word<Outcome>("outcome");
        state.entry = takeBlock(fields, "entry");
        state.exit = takeBlock(fields, "exit");
        state.tick = takeBlock(fields, "tick");
        state.leaveIf = takeExpression(fields, "leaveIf");
        state.includedChart = fields.text("chart");
        if (m_version > 1) {
            state.task = fields.text("task");
            state.rests = fields.flag("rests");
            state.with = readSettings(fields);
            state.keepsIds = fields.flag("keepIds");
        }
        if (const Json* data = fields.take("data")) {
            state.data = *data;
        }
        state.note = fields.text("note");
        readChildren(fields, state, derivedId(seed), depth + 1);
        state.unknown = fields.rest();
        return state;
    }

    void readEvery(JsonFields& fields, Transition& transition) {
        const std::string every = takeExpression(fields, "every");
        if (!every.empty() && !transition.after.empty()) {
            m_complaint.raise(*fields.take("every"),
                              phrase("'every' stands in place of 'after'; remove one of them"));
        } else if (!every.empty()) {
            transition.after = every;
            transition.repeats = true;
        }
    }

    Transition readTransition(JsonFields& fields) {
        Transition transition;
        transition.id = fields.text("id");
        transition.from = fields.texts("from");
        transition.except = fields.texts("except");
        transition.to = fields.texts("to");
        transition.on = fields.texts("on");
        if (const Json* on = fields.take("on"); on && on->isArray() && transition.on.empty()) {
            m_complaint.raise(
                *on, phrase("'on' lists no event; name one, or remove the key to make it eventless"));
        }
        transition.after = takeExpression(fields, "after");
        transition.guard = takeExpression(fields, "if");
        transition.action = takeBlock(fields, "do");
        transition.weight = takeExpression(fields, "weight");
        if (m_version > 1) {
            readEvery(fields, transition);
            transition.cooldown = takeExpression(fields, "cooldown");
        }
        for (const auto& [key, field, firstFormat] : transitionFlags) {
            transition.*field = m_version >= firstFormat && fields.flag(key);
        }
        if (const Json* cost = fields.take("cost"); cost && !cost->isNull()) {
            transition.cost = cost->toDouble();
            if (!transition.cost) {
                fields.refuse("cost", *cost, phrase("a number"));
            }
        }
        transition.note = fields.text("note");
        transition.unknown = fields.rest();
        return transition;
    }

    /// A derived id depends on the other transitions, so all are read first.
    std::vector<Shared<Transition>> identifiedTransitions() {
        const std::vector<std::string> seeds = idSeedsOf(m_transitions);
        std::vector<Shared<Transition>> identified;
        for (Transition& transition : m_transitions) {
            const auto [json, pair] = m_transitionSources[identified.size()];
            transition.id =
                m_ids.claim(transition.id, seeds[identified.size()], std::string(derivedTransitionPrefix));
            m_source.record(transition.id, *json, pair);
            identified.emplace_back(std::move(transition));
        }
        return identified;
    }

    void readTransitions(const Json& json) {
        JsonFields fields(json, phraseForLater("a transition"), m_complaint);
        const Json::Array& pairs = fields.list("pairs");
        const Transition written = readTransition(fields);
        const auto add = [&](Transition transition, const Json* pair) {
            if (pair && pair != &pairs.front()) {
                transition.id.clear();
            }
            transition.repeatedId = m_ids.repeated(transition.id, 't');
            m_transitionSources.emplace_back(&json, pair);
            m_transitions.push_back(std::move(transition));
        };
        if (pairs.empty()) {
            add(written, nullptr);
        } else if (!written.from.empty() || !written.to.empty()) {
            m_complaint.raise(
                json, phrase("'pairs' stands in place of 'from' and 'to'; remove those, or the pairs"));
        }
        const std::size_t bytesEach =
            pairs.empty() ? 0 : toText(json).size() - toText(*json.find("pairs")).size();
        for (const Json& pair : pairs) {
            const Json::Array& ends = pair.items();
            m_expandedBytes += bytesEach;
            if (ends.size() != 2 || !ends[0].isString() || !ends[1].isString()) {
                fields.refuse("pairs", pair,
                              phrase("a list of pairs, such as {}", R"([["A", "B"], ["B", "C"]])"));
            } else if (m_expandedBytes > bounds::fileBytes || m_transitions.size() >= bounds::transitions) {
                m_complaint.raise(pair,
                                  phrase("written out, these pairs pass the limit of 64 MiB or of 1,000,000 "
                                         "transitions; split the chart up"));
            }
            if (m_complaint) {
                return;
            }
            Transition transition = written;
            transition.from = {ends[0].text()};
            transition.to = {ends[1].text()};
            add(std::move(transition), &pair);
        }
    }

    Rule readRule(const Json& json) {
        JsonFields fields(json, phraseForLater("a rule"), m_complaint);
        Rule rule;
        for (const Json::Member& member : json.members()) {
            const std::optional<RuleKind> kind = fromWord<RuleKind>(member.key);
            if (kind && rule.kind) {
                m_complaint.raise(member.value,
                                  phrase("a rule makes one promise; move this one to a rule of its own"));
            } else if (kind) {
                rule.kind = kind;
                rule.subject = takeExpression(fields, member.key);
            }
        }
        rule.whileCondition = takeExpression(fields, "while");
        rule.note = fields.text("note");
        rule.unknown = fields.rest();
        return rule;
    }

    ExportTarget readExportTarget(const Json& json) {
        JsonFields fields(json, phraseForLater("the export target"), m_complaint);
        ExportTarget target;
        target.to = fields.text("to");
        target.runtime = fields.text("runtime");
        target.format = fields.text("format");
        target.onSave = fields.flag("onSave");
        target.unknown = fields.rest();
        return target;
    }

    static void readLayout(JsonFields& fields, Chart& chart) {
        const Json* layout = fields.take("layout");
        if (!layout || layout->isNull()) {
            return;
        }
        if (!layout->isObject()) {
            fields.refuse("layout", *layout,
                          phrase("an object, or remove it to have the chart laid out afresh"));
        }
        for (const Json::Member& member : layout->members()) {
            if (member.value.isObject()) {
                chart.layout.set(member.key, placementFromJson(member.value));
            } else {
                chart.unknownLayout.edit().push_back(member);
            }
        }
    }

    SourceMap& m_source;
    FirstError& m_complaint;
    IdRegistry m_ids;
    int m_version = 1;
    std::vector<Transition> m_transitions;
    /// For each of those, its object, and its pair if it is one of `pairs`.
    std::vector<std::pair<const Json*, const Json*>> m_transitionSources;
    int m_stateCount = 0;
    std::size_t m_expandedBytes = 0;
};

} // namespace

Result<ChartFile> readChart(std::string text, ParsedJson json, const std::string& path) {
    auto source = std::make_shared<SourceMap>(std::move(text), std::move(json));
    FirstError complaint;
    Chart chart = ChartReader(*source, complaint).read();
    if (complaint) {
        return complaint.toError(source->text()).in(path);
    }
    return ChartFile{std::move(chart), path, std::move(source)};
}

Result<ChartFile> readChart(std::string text, const std::string& path) {
    Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return json.error().in(path);
    }
    return readChart(std::move(text), std::move(*json), path);
}

KnownVersion ChartFile::knownVersion() const {
    return source ? KnownVersion{fingerprintOf(source->text()), source->firstComment().has_value()}
                  : KnownVersion();
}

Result<ChartFile> readChartFile(const std::string& path) {
    Result<std::string> text = readTextFile(path);
    if (!text) {
        return text.error();
    }
    return readChart(std::move(*text), path);
}

} // namespace statewick::inline charts
