#include "core/compare/alignment.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/references.h"
#include "core/chart/rewrite.h"
#include "core/chart/transition_ids.h"
#include "core/chart/usages.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <unordered_set>

namespace statewick::inline comparing {
namespace {

/// A character of Unicode's private use area, which no name is likely to have. The row follows it.
constexpr std::string_view rowMark = "\xEE\x80\x80";

std::string nameForRow(int row) {
    return fmt::format("statewick_row_{}_", row);
}

/// -1 unless the text starts with a row.
int rowAtStartOf(std::string_view text) {
    int row = -1;
    if (text.starts_with(rowMark)) {
        std::from_chars(text.data() + rowMark.size(), text.data() + text.size(), row);
    }
    return row;
}

void collectRows(const Json& json, Sequence& rows) {
    const std::string& text = json.text();
    for (std::size_t at = text.find(rowMark); at != std::string::npos; at = text.find(rowMark, at + 1)) {
        rows.push_back(rowAtStartOf(std::string_view(text).substr(at)));
    }
    for (const Json& item : json.items()) {
        collectRows(item, rows);
    }
}

bool mayNameAState(const std::string& code) {
    return code.find("in") != std::string::npos || code.find("elapsed") != std::string::npos;
}

/// Renames a declaration, a param or an enum's value, with its uses. Its id stays as it is.
Chart withNameAt(Chart chart, const Place& place, const std::string& name) {
    const DeclarationKind kind = place.element.declarationKind;
    const Declaration owner = chart.declared(kind)[place.element.index];
    if (!place.param) {
        chart.editDeclared(kind)[place.element.index].name = name;
        return withUsesRenamed(chart, kind, owner.name, name);
    }
    chart = withParamUsesRenamed(chart, kind, owner, owner.params[*place.param].name, name);
    chart.editDeclared(kind)[place.element.index].params[*place.param].name = name;
    return chart;
}

bool areAlikeApartFrom(const Record& first, const Record& second,
                       std::initializer_list<std::string_view> free) {
    const auto isWithin = [free](const Record& one, const Record& other) {
        return std::ranges::all_of(one.cells, [&](const Cell& cell) {
            return std::ranges::count(free, cell.name) > 0 || std::ranges::count(other.cells, cell) > 0;
        });
    };
    return isWithin(first, second) && isWithin(second, first);
}

bool shareACell(const Record& first, const Record& second, std::string_view name) {
    const Cell* cell = first.cell(name);
    return cell ? std::ranges::count(second.cells, *cell) > 0 : !second.cell(name);
}

/// Tells whether an element without a lasting id was edited into another, and not replaced by it.
class Successors {
public:
    Successors(const Alignment::Version& before, const Alignment::Version& after)
        : m_before(before), m_after(after) {}

    bool isSuccessor(const Record& old, const Record& now) {
        if (old.is(Element::Kind::Transition)) {
            const bool hasTrigger = shareACell(old, now, "on") && !old.cell("after") == !now.cell("after");
            return old.identity.starts_with(derivedTransitionPrefix) &&
                   now.identity.starts_with(derivedTransitionPrefix) &&
                   (hasTrigger ? 1 : 0) + (shareACell(old, now, "from") ? 1 : 0) +
                           (shareACell(old, now, "to") ? 1 : 0) >=
                       2 &&
                   areAlikeApartFrom(
                       old, now,
                       {"id", "from", "to", "on", hasTrigger && shareACell(old, now, "to") ? "if" : ""});
        }
        if (old.is(Element::Kind::Rule)) {
            const Cell* first = old.cell("claim");
            const Cell* second = now.cell("claim");
            return first && second && first->keys.front().key == second->keys.front().key;
        }
        if (old.is(Element::Kind::Variant)) {
            return old.cells.size() > 1 && areAlikeApartFrom(old, now, {"name"});
        }
        return old.is(Element::Kind::Declaration) &&
               areAlikeApartFrom(old, now, {"name", "id", "is", "do"}) && takesOverAUse(old, now);
    }

private:
    bool takesOverAUse(const Record& old, const Record& now) {
        const std::vector<Place>& earlier = usesOf(m_before, old);
        return std::ranges::any_of(usesOf(m_after, now), [&earlier](const Place& use) {
            return std::ranges::any_of(earlier, [&use](const Place& other) {
                return other.element == use.element && other.key == use.key;
            });
        });
    }

    const std::vector<Place>& usesOf(const Alignment::Version& version, const Record& record) {
        const auto [known, isNew] = m_uses.try_emplace(&record);
        if (isNew && !record.place.param) {
            known->second = findUsages(version.index, record.place.element);
        }
        return known->second;
    }

    const Alignment::Version& m_before;
    const Alignment::Version& m_after;
    std::map<const Record*, std::vector<Place>> m_uses;
};

} // namespace

Alignment::Alignment(const std::vector<Chart>& charts) {
    std::vector<std::vector<std::string>> keys;
    m_versions.reserve(charts.size());
    for (const Chart& chart : charts) {
        const Chart spelled = withFullPaths(chart);
        const Version& version = m_versions.emplace_back(Version{ChartIndex(spelled), recordsOf(spelled)});
        std::unordered_map<std::string, int> counts;
        std::vector<std::string>& own = keys.emplace_back();
        for (const Record& record : version.written) {
            std::string key = fmt::format("{}\n{}\n{}", record.list,
                                          record.place.param ? own[record.parent] : "", record.identity);
            const int repeats = counts[key]++;
            own.push_back(repeats == 0 ? std::move(key) : fmt::format("{}\n{}", key, repeats));
        }
        if (keys.size() > 1) {
            pairLeftovers(keys.size() - 1, keys);
        }
    }
    numberRows(keys);
    for (std::size_t version = 0; version < m_versions.size(); ++version) {
        replaceNames(version);
    }
}

/// Gives a record the key of the one that it was edited from, where ids do not tell.
void Alignment::pairLeftovers(std::size_t version, std::vector<std::vector<std::string>>& keys) const {
    // Past this, so much has changed that likeness says little.
    constexpr std::size_t mostCandidates = 200;
    const std::vector<Record>& before = m_versions.front().written;
    const std::vector<Record>& after = m_versions[version].written;
    std::vector<std::string>& own = keys[version];
    const std::unordered_set<std::string> known(keys.front().begin(), keys.front().end());
    const std::unordered_set<std::string> kept(own.begin(), own.end());
    std::map<std::string, std::vector<std::size_t>> gone;
    for (std::size_t position = 0; position < before.size(); ++position) {
        if (!kept.contains(keys.front()[position]) && !before[position].place.param &&
            !before[position].is(Element::Kind::State)) {
            gone[before[position].list].push_back(position);
        }
    }
    Successors successors(m_versions.front(), m_versions[version]);
    for (std::size_t position = 0; position < after.size(); ++position) {
        const Record& record = after[position];
        if (known.contains(own[position])) {
            continue;
        }
        std::vector<std::size_t>& candidates = gone[record.list];
        const auto found = candidates.size() > mostCandidates
                               ? candidates.end()
                               : std::ranges::find_if(candidates, [&](std::size_t old) {
                                     return (record.list == "variables" &&
                                             before[old].text("name") == record.text("name")) ||
                                            successors.isSuccessor(before[old], record);
                                 });
        if (found != candidates.end()) {
            own[position] = keys.front()[*found];
            candidates.erase(found);
        } else if (record.place.param) {
            own[position] = fmt::format("{}\n{}\n{}", record.list, own[record.parent], record.identity);
        } else if (record.list == "variables") {
            // Two people who each add `ammo` get two ids, and mean one variable.
            own[position] = "new variable\n" + record.text("name");
        }
    }
}

void Alignment::numberRows(const std::vector<std::vector<std::string>>& keys) {
    std::unordered_map<std::string_view, int> rows;
    for (const std::string& key : keys.front()) {
        rows.emplace(key, static_cast<int>(rows.size()));
    }
    std::set<std::string_view> added;
    for (const std::vector<std::string>& own : keys) {
        for (const std::string& key : own) {
            if (!rows.contains(key)) {
                added.insert(key);
            }
        }
    }
    for (const std::string_view key : added) {
        rows.emplace(key, static_cast<int>(rows.size()));
    }
    m_positions.assign(rows.size(), std::vector<int>(keys.size(), -1));
    for (std::size_t number = 0; number < keys.size(); ++number) {
        Version& version = m_versions[number];
        for (int position = 0; std::cmp_less(position, keys[number].size()); ++position) {
            int row = rows.at(keys[number][position]);
            if (m_positions[row][number] >= 0) {
                row = rowCount();
                m_positions.emplace_back(keys.size(), -1);
            }
            m_positions[row][number] = position;
            version.rows.push_back(row);
            if (version.written[position].is(Element::Kind::State)) {
                m_stateRows.emplace(version.written[position].identity, row);
            }
        }
    }
}

bool Alignment::isRenamed(int row) const {
    const std::string* first = nullptr;
    for (std::size_t version = 0; version < m_versions.size(); ++version) {
        const Record* record = written(version, row);
        if (record && record->is(Element::Kind::Declaration) &&
            *(first = first ? first : &record->text("name")) != record->text("name")) {
            return true;
        }
    }
    return false;
}

void Alignment::replaceNames(std::size_t number) {
    Version& version = m_versions[number];
    Chart chart = version.index.chart();
    std::vector<std::size_t> renamed;
    // Backwards, so that a param is renamed while the code still knows its event.
    for (std::size_t position = version.written.size(); position-- > 0;) {
        if (isRenamed(version.rows[position])) {
            chart = withNameAt(std::move(chart), version.written[position].place,
                               nameForRow(version.rows[position]));
            renamed.push_back(position);
        }
    }
    version.records = recordsOf(withRowsForStates(number, chart));
    for (const std::size_t position : renamed) {
        *std::ranges::find(version.records[position].cells, "name", &Cell::name) =
            *version.written[position].cell("name");
    }
    for (Record& record : version.records) {
        record.parent = record.parent < 0 ? -1 : version.rows[record.parent];
    }
}

Chart Alignment::withRowsForStates(std::size_t version, const Chart& chart) {
    const ChartIndex& index = m_versions[version].index;
    const auto byRow = [&](const std::string& reference, const State* owner) {
        const StateMeaning meaning = meaningOf(index, reference, owner);
        return meaning.state <= rootState
                   ? reference
                   : fmt::format("{}{}{}", rowMark, m_stateRows.at(index.state(meaning.state).id),
                                 meaning.insideIncluded);
    };
    const ElapsedTakes elapsed = whatElapsedTakes(chart);
    const auto inCode = [&](const std::string& code, CodeKind kind) {
        const auto rename = [&](const Mention& mention) {
            return mention.kind == Mention::Kind::State ? byRow(mention.name, nullptr) : mention.name;
        };
        std::string replaced = mayNameAState(code) ? renameMentions(code, kind, rename, elapsed) : code;
        if (replaced != code) {
            if (std::vector<std::string>& known = m_spellings[replaced];
                std::ranges::count(known, code) == 0) {
                known.insert(known.begin(), code);
            }
        }
        return replaced;
    };
    return rewritten(chart, {.reference = byRow, .code = inCode});
}

Chart Alignment::withNamesForStates(const Chart& chart) const {
    const ChartIndex index(chart);
    const StateTree& tree = index.tree();
    const auto byName = [&](const std::string& reference, bool isShort) {
        const int row = rowAtStartOf(reference);
        if (row < 0 || row >= rowCount()) {
            return reference;
        }
        const std::string inside = reference.substr(std::min(reference.find('/'), reference.size()));
        const Record& record = anyRecord(row);
        if (const StateIndex state = index.indexOf(record.identity); state != noState) {
            return (isShort ? tree.shortestReference(state) : tree.path(state)) + inside;
        }
        // The state is gone, and no namesake may take its place.
        const std::string& name = record.text("name");
        return (tree.find(name).state == noState ? name : lostStateMark + name) + inside;
    };
    const ElapsedTakes elapsed = whatElapsedTakes(chart);
    const auto inCode = [&](const std::string& code, CodeKind kind) {
        const auto known = m_spellings.find(code);
        if (known == m_spellings.end()) {
            return code;
        }
        const std::vector<Mention> wanted = findMentions(code, kind, elapsed);
        const auto meansTheSame = [&](const Mention& byRow, const Mention& spelled) {
            const int row = byRow.kind == Mention::Kind::State ? rowAtStartOf(byRow.name) : -1;
            const StateIndex state = row < 0 ? noState : meaningOf(index, spelled.name, nullptr).state;
            return row < 0 || (state != noState && index.state(state).id == anyRecord(row).identity);
        };
        for (const std::string& spelling : known->second) {
            if (std::ranges::equal(wanted, findMentions(spelling, kind, elapsed), meansTheSame)) {
                return spelling;
            }
        }
        return renameMentions(
            code, kind, [&](const Mention& mention) { return byName(mention.name, true); }, elapsed);
    };
    return rewritten(chart, {.reference = [&](const std::string& reference,
                                              const State*) { return byName(reference, false); },
                             .code = inCode});
}

const Record* Alignment::record(std::size_t version, int row) const {
    const int position = m_positions[row][version];
    return position < 0 ? nullptr : &m_versions[version].records[position];
}

const Record* Alignment::written(std::size_t version, int row) const {
    const int position = m_positions[row][version];
    return position < 0 ? nullptr : &m_versions[version].written[position];
}

const Record& Alignment::anyRecord(int row) const {
    std::size_t version = 0;
    while (m_positions[row][version] < 0) {
        ++version;
    }
    return *record(version, row);
}

std::map<Alignment::List, Sequence> Alignment::lists(std::size_t version) const {
    std::map<List, Sequence> found;
    const Version& own = m_versions[version];
    for (std::size_t position = 1; position < own.records.size(); ++position) {
        found[{own.records[position].parent, own.records[position].list}].push_back(own.rows[position]);
    }
    return found;
}

Sequence Alignment::statesIn(const Cell& cell) const {
    Sequence rows;
    collectRows(cell.keys.front().value, rows);
    std::erase_if(rows, [this](int row) { return row <= 0 || row >= rowCount(); });
    return rows;
}

Result<Chart> Alignment::chartOf(std::vector<Record> records, const Sequence& rows) const {
    std::map<std::string, std::string> names;
    for (std::size_t position = 0; position < records.size(); ++position) {
        if (isRenamed(rows[position])) {
            Json& name = std::ranges::find(records[position].cells, "name", &Cell::name)->keys.front().value;
            names.emplace(nameForRow(rows[position]), name.text());
            name = nameForRow(rows[position]);
        }
    }
    Result<Chart> read = chartOfRecords(records);
    if (!read) {
        return read;
    }
    Chart chart = withNamesForStates(*read);
    const auto restore = [&](const Place& place, const std::string& name) {
        if (const auto found = names.find(name); found != names.end()) {
            chart = withNameAt(std::move(chart), place, found->second);
        }
    };
    for (const DeclarationKind kind : declarationKinds) {
        for (int index = 0; std::cmp_less(index, read->declared(kind).size()); ++index) {
            const Declaration& declaration = read->declared(kind)[index];
            restore({Element::declaration(kind, index)}, declaration.name);
            for (int param = 0; std::cmp_less(param, declaration.params.size()); ++param) {
                restore({.element = Element::declaration(kind, index), .param = param},
                        declaration.params[param].name);
            }
        }
    }
    // What still uses one that is gone gets its first name back, for the check to flag.
    for (int row = 0; row < rowCount(); ++row) {
        if (isRenamed(row) && !names.contains(nameForRow(row))) {
            const Record& gone = anyRecord(row);
            const DeclarationKind kind = gone.place.element.declarationKind;
            chart = gone.place.param
                        ? withParamUsesRenamed(chart, kind, {anyRecord(gone.parent).text("name")},
                                               nameForRow(row), gone.text("name"))
                        : withUsesRenamed(chart, kind, nameForRow(row), gone.text("name"));
        }
    }
    return chart;
}

} // namespace statewick::inline comparing
