#include "core/runtime/definition/engine_json.h"

#include "core/base/bounds.h"
#include "core/base/json_parser.h"
#include "core/runtime/definition/definition_audit.h"
#include "core/runtime/definition/export_checksum.h"
#include "core/runtime/definition/export_fields.h"

#include <algorithm>

namespace statewick {
namespace {

Error damaged(const Error& finding) {
    return {"the export is damaged: " + finding.message + "; export the chart again", finding.position};
}

class ExportReader {
public:
    ExportReader(const Json& root, FirstError& complaint) : m_root(root), m_complaint(complaint) {}

    Definition read() {
        ExportFields fields(m_root, "the export", m_complaint,
                            {"id", "name", "pacing", "tickEvery", "openEvents", "variables", "constants",
                             "params", "events", "host", "guards", "actions", "states", "transitions",
                             "rules"});
        fields.take(ExportChecksum::key);
        Definition& definition = m_definition;
        definition.marksInputs = fields.integer(engineFormatKey) > 1;
        definition.id = fields.text("id");
        definition.name = fields.text("name");
        definition.pacing = fields.word<Pacing>("pacing").value_or(Pacing::Immediate);
        definition.tickEvery = fields.integer("tickEvery").value_or(0);
        fields.demand(definition.tickEvery >= 0, "'tickEvery' is negative");
        definition.openEvents = fields.flag("openEvents");
        definition.enums = each(fields.list("enums"), &ExportReader::enumeration);
        definition.variables = each(fields.list("variables"), &ExportReader::field);
        definition.constants = each(fields.list("constants"), &ExportReader::constant);
        definition.params = each(fields.list("params"), &ExportReader::field);
        definition.events = each(fields.list("events"), &ExportReader::event);
        definition.host = each(fields.list("host"), &ExportReader::hostFunction);
        const auto isQuery = [&host = definition.host](int index) {
            return index >= 0 && std::cmp_less(index, host.size()) && host[index].result;
        };
        for (const Definition::HostFunction& function : definition.host) {
            fields.demand(std::ranges::all_of(function.changes, isQuery), "'changes' names what is no query");
        }
        definition.guards = each(fields.list("guards"), &ExportReader::namedCode);
        definition.actions = each(fields.list("actions"), &ExportReader::namedCode);

        const Json::Array& states = fields.list("states");
        const Json::Array& transitions = fields.list("transitions");
        fields.demand(!states.empty() && states.size() <= bounds::states + 1 &&
                          transitions.size() <= bounds::transitions,
                      "it has no states, or is past the limit of 100,000 states or 1,000,000 transitions");
        m_stateCount = static_cast<StateIndex>(states.size());
        definition.states = each(states, &ExportReader::state);
        definition.transitions = each(transitions, &ExportReader::transition);
        definition.rules = each(fields.list("rules"), &ExportReader::rule);
        definition.alarms = each(fields.list("alarms"), &ExportReader::alarm);
        definition.variants = each(fields.list("variants"), &ExportReader::variant);
        if (!m_complaint) {
            definition.tree = StateTree(std::move(m_entries));
            audit();
        }
        return std::move(definition);
    }

private:
    template <class Item>
    std::vector<Item> each(const Json::Array& items, Item (ExportReader::*readOne)(const Json&)) {
        std::vector<Item> all;
        for (std::size_t index = 0; index < items.size() && !m_complaint; ++index) {
            all.push_back((this->*readOne)(items[index]));
        }
        return all;
    }

    Definition::Enumeration::Item enumValue(const Json& json) {
        ExportFields fields(json, "an enum's value", m_complaint, {"name"});
        return {fields.text("name"), fields.text("id")};
    }

    Definition::Enumeration enumeration(const Json& json) {
        ExportFields fields(json, "an enum", m_complaint, {"name", "values"});
        Definition::Enumeration read{fields.text("name"),
                                     each(fields.list("values"), &ExportReader::enumValue)};
        fields.demand(!read.values.empty(), "an enum has no values");
        return read;
    }

    int enumerationOf(ExportFields& fields, Type type) const {
        const std::optional<int> index = fields.integer("enum");
        const bool isRight = !index || (type == Type::String && *index >= 0 &&
                                        std::cmp_less(*index, m_definition.enums.size()));
        return fields.demand(isRight, "a declaration has an enum that it cannot have") ? index.value_or(-1)
                                                                                       : -1;
    }

    static InputKind inputOf(ExportFields& fields) {
        const Json* input = fields.take("input");
        if (!input) {
            return InputKind::None;
        }
        fields.demand(input->isTrue() || input->text() == "start", "'input' is neither true nor \"start\"");
        return input->isTrue() ? InputKind::Always : InputKind::Start;
    }

    /// One value, or those of a list.
    static std::vector<Value> valuesOf(const Json& json, Type type, ExportFields& fields) {
        std::vector<Value> values;
        for (const Json& item : json.isArray() ? std::span(json.items()) : std::span(&json, 1)) {
            const std::optional<Value> converted = valueFromJson(item, type);
            fields.demand(converted.has_value(), "a value does not have its declared type");
            values.push_back(converted.value_or(Value()));
        }
        return values;
    }

    Definition::Field field(const Json& json) {
        ExportFields fields(json, "a declaration", m_complaint, {"name", "type"});
        const Type type = fields.word<Type>("type").value_or(Type::Int);
        Definition::Field read{fields.text("name"),         type,
                               fields.value("value", type), fields.value("min", type),
                               fields.value("max", type),   fields.text("id"),
                               enumerationOf(fields, type), inputOf(fields),
                               fields.flag("translate"),    fields.texts("formerIds")};
        fields.demand(isNumeric(type) || (!read.min && !read.max), "only a number can have a range");
        return read;
    }

    Definition::Constant constant(const Json& json) {
        ExportFields fields(json, "a constant", m_complaint, {"name", "type"});
        Definition::Constant read{fields.text("name"), fields.word<Type>("type").value_or(Type::Int)};
        const Json* value = fields.take("value");
        if (!fields.demand(value != nullptr, "a constant has no value")) {
            return read;
        }
        read.isList = value->isArray();
        read.values = valuesOf(*value, read.type, fields);
        read.enumeration = enumerationOf(fields, read.type);
        return read;
    }

    Definition::Event event(const Json& json) {
        ExportFields fields(json, "an event", m_complaint, {"name", "params"});
        return {fields.text("name"), each(fields.list("params"), &ExportReader::field),
                fields.flag("private"), fields.text("id")};
    }

    Definition::HostFunction hostFunction(const Json& json) {
        ExportFields fields(json, "a host function", m_complaint, {"name", "params"});
        const Json* result = fields.take("returns");
        std::vector<int> changes;
        for (const Json& query : fields.list("changes")) {
            changes.push_back(query.toInt().value_or(-1));
        }
        return {fields.text("name"),
                each(fields.list("params"), &ExportReader::field),
                result ? std::optional(field(*result)) : std::nullopt,
                fields.flag("task"),
                !json.find("canFail") || fields.flag("canFail"),
                std::move(changes)};
    }

    Definition::NamedCode namedCode(const Json& json) {
        ExportFields fields(json, "a guard or action", m_complaint, {"name", "code"});
        return {fields.text("name"), fields.code("code")};
    }

    Definition::State state(const Json& json) {
        ExportFields fields(json, "a state", m_complaint, {"id", "name", "parent"});
        const StateIndex parent = fields.integer("parent").value_or(noState);
        while (!m_openStates.empty() && m_openStates.back() != parent) {
            m_openStates.pop_back();
        }
        fields.demand(m_entries.empty() ? parent == noState : !m_openStates.empty(),
                      "states are not in document order");
        fields.demand(m_openStates.size() <= bounds::nesting, "states nest past the limit of 64 levels");
        m_openStates.push_back(static_cast<StateIndex>(m_entries.size()));
        m_entries.push_back({fields.text("name"), parent});

        const Json* data = fields.take("data");
        return {.id = fields.text("id"),
                .kind = fields.word<StateKind>("kind").value_or(StateKind::Ordinary),
                .outcome = fields.word<Outcome>("outcome").value_or(Outcome::Success),
                .initial = fields.states("initial", m_stateCount),
                .entry = fields.code("entry"),
                .exit = fields.code("exit"),
                .tick = fields.code("tick"),
                .leaveIf = fields.code("leaveIf"),
                .data = data ? std::optional(*data) : std::nullopt,
                .task = fields.code("task"),
                .isTimed = fields.flag("timed"),
                .formerIds = fields.texts("formerIds"),
                .rests = fields.flag("rests")};
    }

    bool isState(StateIndex index) const { return index >= rootState && index < m_stateCount; }

    Definition::Trigger trigger(const Json& json, ExportFields& fields) const {
        using Kind = Definition::Trigger::Kind;
        if (!json.isString()) {
            const StateIndex state = json.toInt().value_or(noState);
            fields.demand(isState(state), "a done event names a state that it does not have");
            return {Kind::Done, {}, state};
        }
        if (json.text() == "*" || json.text() == tickEventName) {
            return {json.text() == "*" ? Kind::Any : Kind::Tick};
        }
        return json.text() == failedEventName ? Definition::Trigger{Kind::Failed}
                                              : Definition::Trigger{Kind::Named, json.text()};
    }

    Definition::Transition transition(const Json& json) {
        ExportFields fields(json, "a transition", m_complaint, {"id", "from"});
        Definition::Transition read;
        read.id = fields.text("id");
        read.source = fields.integer("from").value_or(noState);
        fields.demand(isState(read.source), "it refers to a state that it does not have");
        read.except = fields.states("except", m_stateCount);
        read.targets = fields.states("to", m_stateCount);
        for (const Json& item : fields.list("on")) {
            read.triggers.push_back(trigger(item, fields));
        }
        read.repeats = json.find("every") != nullptr;
        read.after = fields.code(read.delayKey());
        read.cooldown = fields.code("cooldown");
        read.formerIds = fields.texts("formerIds");
        read.guard = fields.code("if");
        read.weight = fields.code("weight");
        read.action = fields.code("do");
        for (const auto& [key, flag] : engineFlags) {
            read.*flag = fields.flag(key);
        }
        read.cost = fields.value("cost", Type::Float).value_or(1.0).asFloat();
        return read;
    }

    Definition::Rule rule(const Json& json) {
        ExportFields fields(json, "a rule", m_complaint, {"kind"});
        return {fields.word<RuleKind>("kind").value_or(RuleKind::Always), fields.code("condition"),
                fields.text("event"), fields.text("note"), stateAt(fields, "scope")};
    }

    StateIndex stateAt(ExportFields& fields, std::string_view key) const {
        const StateIndex state = fields.integer(key).value_or(rootState);
        return fields.demand(isState(state), "it refers to a state that it does not have") ? state
                                                                                           : rootState;
    }

    Definition::Alarm alarm(const Json& json) {
        ExportFields fields(json, "an alarm", m_complaint, {"source", "state", "at"});
        return {stateAt(fields, "source"), stateAt(fields, "state"), fields.integer("at").value_or(0)};
    }

    /// Calls `take` with the index and the values of each of a variant's entries for `declared`.
    template <class Declared, class Take>
    void readOverrides(const Json::Array& entries, const std::vector<Declared>& declared, Take take) {
        for (const Json& entry : entries) {
            ExportFields fields(entry, "a variant's value", m_complaint, {"index"});
            const int index = fields.integer("index").value_or(-1);
            const Json* value = fields.take("value");
            if (fields.demand(value && index >= 0 && std::cmp_less(index, declared.size()),
                              "a variant has a value for nothing")) {
                fields.demand(take(index, valuesOf(*value, declared[index].type, fields), value->isArray()),
                              "a value does not have its declared type");
            }
        }
    }

    Definition::Variant variant(const Json& json) {
        ExportFields fields(json, "a variant", m_complaint, {"name", "constants", "variables", "alarms"});
        Definition::Variant read{fields.text("name")};
        readOverrides(fields.list("constants"), m_definition.constants,
                      [&](int index, std::vector<Value> values, bool isList) {
                          read.constants.emplace_back(index, std::move(values));
                          return isList == m_definition.constants[index].isList;
                      });
        readOverrides(fields.list("variables"), m_definition.variables,
                      [&](int index, const std::vector<Value>& values, bool isList) {
                          read.variables.emplace_back(index, isList ? Value() : values.front());
                          return !isList;
                      });
        read.alarms = each(fields.list("alarms"), &ExportReader::alarm);
        return read;
    }

    void audit() {
        DefinitionAudit audit(m_definition);
        const auto report = [this](const Json& at, const DefinitionAudit::Finding& finding) {
            if (finding) {
                m_complaint.raise(at, *finding);
            }
        };
        report(m_root, audit.namedCode());
        report(m_root, audit.declarations());
        const auto auditEach = [&](std::string_view key, const auto& auditOne) {
            const Json::Array& items = m_root.find(key)->items();
            for (std::size_t index = 0; index < items.size() && !m_complaint; ++index) {
                report(items[index], auditOne(static_cast<int>(index)));
            }
        };
        auditEach("states", [&](int index) { return audit.state(index); });
        auditEach("transitions",
                  [&](int index) { return audit.transition(m_definition.transitions[index]); });
        auditEach("rules", [&](int index) { return audit.rule(m_definition.rules[index]); });
    }

    const Json& m_root;
    FirstError& m_complaint;
    Definition m_definition;
    StateIndex m_stateCount = 0;
    std::vector<StateTree::Entry> m_entries;
    std::vector<StateIndex> m_openStates;
};

} // namespace

Result<Definition> readEngineJson(const Json& root, std::string_view text) {
    const Json* version = root.find(engineFormatKey);
    if (!version) {
        return Error{"this is not a Statewick export; make one with `statewick-cli export`"};
    }
    if (version->toInt() != engineFormatVersion && version->toInt() != 1) {
        const Position position = positionAt(text, version->offset());
        if (version->toInt() > engineFormatVersion) {
            return Error{"this export has format version " + version->text() +
                             ", which is newer than this runtime's 2; update the runtime",
                         position};
        }
        return damaged({"its format version is unknown", position});
    }
    FirstError complaint;
    Definition definition = ExportReader(root, complaint).read();
    if (complaint) {
        return damaged(complaint.toError(text));
    }
    if (!ExportChecksum::fits(root)) {
        return damaged({"it was edited, for it no longer fits its checksum",
                        positionAt(text, root.find(ExportChecksum::key)->offset())});
    }
    return definition;
}

Result<Definition> readEngineJson(std::string_view bytes) {
    if (bytes.size() > bounds::exportBytes) {
        return Error{"the export is larger than the limit of 256 MiB; split the chart up"};
    }
    const Result<std::string> text = normalizeUtf8(bytes);
    const Result<ParsedJson> json = text ? parseJson(*text) : text.error();
    if (!json) {
        return damaged(json.error());
    }
    return readEngineJson(json->root, *text);
}

} // namespace statewick
