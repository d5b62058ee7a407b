#include "core/tuning/tuning_table.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace statewick::inline tuning {

TuningTable::TuningTable(Chart chart, OtherCharts others) : m_chart(std::move(chart)) {
    addRows(m_chart, {}, others);
    for (const ChartFile& file : others) {
        addRows(file.chart, file.path, others);
    }
    markWhatCopiesSet(*m_chart.root);
    for (const ChartFile& file : others) {
        markWhatCopiesSet(*file.chart.root);
    }
    for (const Variant& variant : *m_chart.variants) {
        std::vector<int>& positions = m_positions.emplace_back();
        int position = 0;
        for (const Json::Member& member : variant.values) {
            const auto [row, isNew] = m_rowsByName.try_emplace(member.key, static_cast<int>(m_rows.size()));
            if (isNew) {
                m_rows.push_back({member.key});
            }
            if (std::cmp_greater_equal(row->second, positions.size())) {
                positions.resize(m_rows.size(), -1);
            }
            positions[row->second] = position++;
        }
    }
}

void TuningTable::addRows(const Chart& declaring, const std::string& file, OtherCharts others) {
    for (const DeclarationKind kind : {DeclarationKind::Constant, DeclarationKind::Variable}) {
        int index = 0;
        for (const Declaration& declared : declaring.declared(kind)) {
            if (m_rowsByName.try_emplace(declared.name, static_cast<int>(m_rows.size())).second) {
                ValueRules rules = ValueRules::of(declared, m_chart, others);
                Json value =
                    declared.value && !declared.value->isNull() ? *declared.value : rules.implicitValue();
                m_rows.push_back({declared.name, kind, &declaring == &m_chart ? index : -1, file,
                                  std::move(rules), std::move(value), declared.note});
            }
            ++index;
        }
    }
}

void TuningTable::markWhatCopiesSet(const State& state) {
    for (const Setting& setting : state.with) {
        if (const std::optional<int> row = rowNamed(setting.constant)) {
            m_rows[*row].isSetByCopies = true;
        }
    }
    for (const Shared<State>& child : state.children) {
        markWhatCopiesSet(*child);
    }
}

std::string TuningTable::titleOf(int column) const {
    if (column > 0) {
        return (*m_chart.variants)[column - 1].name;
    }
    std::string title = trimmed(m_chart.name).empty() ? phrase("Chart") : m_chart.name;
    while (std::ranges::count(*m_chart.variants, title, &Variant::name) > 0) {
        title.insert(0, 1, '(').push_back(')');
    }
    return title;
}

std::optional<int> TuningTable::rowNamed(const std::string& name) const {
    const auto found = m_rowsByName.find(name);
    return found == m_rowsByName.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> TuningTable::columnTitled(const std::string& title) const {
    for (int column = 0; column < columnCount(); ++column) {
        if (titleOf(column) == title) {
            return column;
        }
    }
    return std::nullopt;
}

int TuningTable::positionAt(TuningCell cell) const {
    const bool isListed = cell.column > 0 && cell.column < columnCount() &&
                          std::cmp_less(cell.row, m_positions[cell.column - 1].size());
    return isListed ? m_positions[cell.column - 1][cell.row] : -1;
}

const Json* TuningTable::overrideAt(TuningCell cell) const {
    const int position = positionAt(cell);
    return position < 0 ? nullptr : &(*m_chart.variants)[cell.column - 1].values[position].value;
}

const Json& TuningTable::valueAt(TuningCell cell) const {
    const Json* own = overrideAt(cell);
    return own ? *own : m_rows[cell.row].value;
}

std::optional<Error> TuningTable::mistakeAt(TuningCell cell) const {
    const TuningRow& row = m_rows[cell.row];
    if (!row.kind) {
        return overrideAt(cell) ? refuseEditing(cell) : std::nullopt;
    }
    return cell.column == 0 || overrideAt(cell) ? row.rules.refuse(valueAt(cell)) : std::nullopt;
}

std::optional<Error> TuningTable::refuseEditing(TuningCell cell) const {
    const TuningRow& row = m_rows[cell.row];
    if (!row.kind) {
        return Error{phrase("there is no constant or variable called {}; declare it, or delete its values",
                            quote(row.name))};
    }
    if (cell.column == 0 && row.index < 0) {
        return Error{phrase("this value comes from {}; change it there, or in a variant",
                            quote(row.file.substr(row.file.find_last_of("/\\") + 1)))};
    }
    return std::nullopt;
}

Result<CellChange> TuningTable::changeFor(TuningCell cell, const std::string& text) const {
    if (std::optional<Error> refusal = refuseEditing(cell)) {
        return std::move(*refusal);
    }
    const ValueRules& rules = m_rows[cell.row].rules;
    Result<Json> value = rules.read(text);
    if (value) {
        return CellChange{cell, std::move(*value)};
    }
    if (cell.column > 0 && trimmed(text).empty()) {
        return CellChange{cell, std::nullopt};
    }
    return value.error();
}

Chart TuningTable::withChanges(Chart chart, const std::vector<CellChange>& changes) const {
    // The chart's own values come first, since they decide what a variant may inherit.
    std::unordered_map<int, const Json*> newBases;
    for (const auto& [cell, value] : changes) {
        const TuningRow& row = m_rows[cell.row];
        if (cell.column == 0 && value && row.index >= 0 && !row.rules.areSame(*value, row.value)) {
            chart.editDeclared(*row.kind)[row.index].value = value;
            newBases[cell.row] = &*value;
        }
    }
    std::map<int, std::unordered_set<std::string>> cleared;
    for (const auto& [cell, value] : changes) {
        const TuningRow& row = m_rows[cell.row];
        const Json* own = overrideAt(cell);
        if (cell.column == 0 || (own && value && row.rules.areSame(*own, *value))) {
            continue;
        }
        const auto newBase = newBases.find(cell.row);
        const bool inherits =
            !value || row.rules.areSame(*value, newBase == newBases.end() ? row.value : *newBase->second);
        if (inherits && own) {
            cleared[cell.column - 1].insert(row.name);
        } else if (own) {
            chart.variants.edit()[cell.column - 1].values[positionAt(cell)].value = *value;
        } else if (!inherits) {
            chart.variants.edit()[cell.column - 1].values.push_back({row.name, *value});
        }
    }
    for (const auto& [variant, names] : cleared) {
        std::erase_if(chart.variants.edit()[variant].values,
                      [&gone = names](const Json::Member& member) { return gone.contains(member.key); });
    }
    return chart;
}

} // namespace statewick::inline tuning
