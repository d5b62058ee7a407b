#include "core/compare/records.h"

#include "core/chart/chart_reader.h"
#include "core/chart/chart_writer.h"
#include "core/chart/declaration_json.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

std::vector<Cell> cellsOf(const Json& keys, Element::Kind kind, std::string_view leftOut = {}) {
    if (keys.isString()) {
        return {{"name", {{"name", keys}}}};
    }
    std::vector<Cell> cells;
    for (const Json::Member& member : keys.members()) {
        const std::string& key = member.key;
        if ((kind == Element::Kind::State && key == "with") ||
            (kind == Element::Kind::Variant && key == "values")) {
            for (const Json::Member& value : member.value.members()) {
                cells.push_back({key + '.' + value.key, {{key, Json::Object{value}}}});
            }
        } else if (kind == Element::Kind::Transition && key == "every") {
            cells.push_back({"after", {member}});
        } else if (kind == Element::Kind::Rule && fromWord<RuleKind>(key)) {
            cells.push_back({"claim", {member}});
        } else if (leftOut.empty() || key != leftOut) {
            cells.push_back({key, {member}});
        }
    }
    return cells;
}

class RecordLister {
public:
    explicit RecordLister(const Chart& chart) {
        add({}, {}, -1, {}, keysOf(chart));
        for (const DeclarationKind kind : declarationKinds) {
            for (int index = 0; std::cmp_less(index, chart.declared(kind).size()); ++index) {
                addDeclaration(chart.declared(kind)[index], Element::declaration(kind, index));
            }
        }
        int index = 0;
        for (const Variant& variant : *chart.variants) {
            add({Element::variant(index++)}, "variants", 0, variant.name, toJson(variant));
        }
        addChildren(*chart.root, 0);
        for (Shared<Transition> transition : *chart.transitions) {
            if (!transition->repeatedId.empty()) {
                transition.edit().repeatedId.clear();
            }
            add({Element::transition(transition->id)}, "transitions", 0, transition->id, keysOf(*transition));
        }
        index = 0;
        for (const Rule& rule : *chart.rules) {
            Rule claim = rule;
            claim.note.clear();
            add({Element::rule(index++)}, "rules", 0, toText(keysOf(claim)), keysOf(rule));
        }
        for (const Id& id : chart.layout.noteIds()) {
            add({Element::note(id)}, noteList, 0, id,
                Json::Object{{"note", *chart.layout.find(id)->noteText}});
        }
    }

    std::vector<Record> records;

private:
    int add(Place place, std::string_view list, int parent, std::string identity, const Json& keys,
            std::string_view leftOut = {}) {
        std::vector<Cell> cells = cellsOf(keys, place.element.kind, leftOut);
        records.push_back(
            {std::move(place), std::string(list), parent, std::move(identity), std::move(cells)});
        return static_cast<int>(records.size()) - 1;
    }

    /// A game call's params stay one cell, since calls give them by position.
    void addDeclaration(Declaration declaration, const Element& element) {
        const DeclarationKind kind = element.declarationKind;
        const std::string_view list = kind == DeclarationKind::Enum    ? "values"
                                      : kind == DeclarationKind::Event ? "params"
                                                                       : "";
        declaration.repeatedId.clear();
        const Json keys = toJson(declaration, kind);
        const int owner = add({element}, wordFor(kind), 0, identityOf(declaration), keys, list);
        for (int param = 0; !list.empty() && std::cmp_less(param, declaration.params.size()); ++param) {
            add({.element = element, .param = param}, list, owner, identityOf(declaration.params[param]),
                keys.find(list)->items()[param]);
        }
    }

    void addChildren(const State& parent, int position) {
        for (Shared<State> state : parent.children) {
            if (!state->repeatedId.empty()) {
                state.edit().repeatedId.clear();
            }
            addChildren(*state,
                        add({Element::state(state->id)}, "states", position, state->id, keysOf(*state)));
        }
    }
};

Json objectOfRecord(const std::vector<Record>& records, const std::vector<std::vector<int>>& children,
                    int position) {
    Json::Object object;
    const auto valueAt = [&object](const std::string& key, const Json& empty) -> Json& {
        const auto found = std::ranges::find(object, key, &Json::Member::key);
        return (found == object.end() ? object.emplace_back(Json::Member{key, empty}) : *found).value;
    };
    for (const Cell& cell : records[position].cells) {
        const Json::Member& member = cell.keys.front();
        if (cell.name.starts_with(member.key + '.')) {
            const Json::Member& inner = member.value.members().front();
            valueAt(member.key, Json::Object()).add(inner.key, inner.value);
        } else {
            object.push_back(member);
        }
    }
    if (position == 0) {
        valueAt("states", Json::Array());
    }
    for (const int child : children[position]) {
        const Record& record = records[child];
        if (record.list == noteList) {
            valueAt("layout", Json::Object()).add(record.identity, record.cells.front().keys);
        } else {
            valueAt(record.list, Json::Array()).append(objectOfRecord(records, children, child));
        }
    }
    return object;
}

} // namespace

const Cell* Record::cell(std::string_view name) const {
    const auto found = std::ranges::find(cells, name, &Cell::name);
    return found == cells.end() ? nullptr : &*found;
}

const std::string& Record::text(std::string_view name) const {
    static const std::string none;
    const Cell* found = cell(name);
    return found ? found->keys.front().value.text() : none;
}

std::vector<Record> recordsOf(const Chart& chart) {
    return RecordLister(chart).records;
}

Result<Chart> chartOfRecords(const std::vector<Record>& records) {
    std::vector<std::vector<int>> children(records.size());
    for (int position = 1; std::cmp_less(position, records.size()); ++position) {
        children[records[position].parent].push_back(position);
    }
    Result<ChartFile> file = readChart({}, {objectOfRecord(records, children, 0), {}}, {});
    return file ? Result<Chart>(std::move(file->chart)) : file.error();
}

} // namespace statewick::inline comparing
