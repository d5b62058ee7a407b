#include "core/compare/merge_plan.h"

#include "core/base/bounds.h"
#include "core/compare/layout_merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace statewick::inline comparing {
namespace {

constexpr Side versionSides[] = {Side::Base, Side::Ours, Side::Theirs};

bool isSameCell(const Cell* first, const Cell* second) {
    return first && second ? *first == *second : first == second;
}

/// An element's id may have been derived afresh, which is no edit of anybody's.
bool haveSameContent(const Record& first, const Record& second) {
    const auto isWithin = [](const Record& one, const Record& other) {
        return std::ranges::all_of(one.cells, [&](const Cell& cell) {
            return cell.name == "id" || isSameCell(&cell, other.cell(cell.name));
        });
    };
    return first.parent == second.parent && isWithin(first, second) && isWithin(second, first);
}

std::vector<std::string> textsOfCell(const Cell* cell) {
    std::vector<std::string> texts;
    if (cell && cell->keys.front().value.isString()) {
        texts.push_back(cell->keys.front().value.text());
    } else if (cell) {
        std::ranges::transform(cell->keys.front().value.items(), std::back_inserter(texts), &Json::text);
    }
    return texts;
}

/// Joins two changes to a list of names. Nothing if both have replaced one item, or they leave none.
std::optional<Cell> jointCell(const std::string& name, const Cell* base, const Cell* ours,
                              const Cell* theirs) {
    const bool needsAnItem = name == "from" || name == "on";
    if ((!needsAnItem && name != "except" && name != "uses" && name != "changes") ||
        (needsAnItem && !(base && ours && theirs))) {
        return std::nullopt;
    }
    std::vector<std::string> merged = textsOfCell(base);
    std::set<std::string> added;
    const std::vector<std::string> sides[] = {textsOfCell(ours), textsOfCell(theirs)};
    const auto isKept = [&sides](const std::string& item, int side) {
        return std::ranges::count(sides[side], item) > 0;
    };
    for (const std::vector<std::string>& side : sides) {
        std::ranges::copy_if(side, std::inserter(added, added.end()), [&merged](const std::string& item) {
            return std::ranges::count(merged, item) == 0;
        });
    }
    const auto isOneSidesOwn = [&](int side) {
        return std::ranges::any_of(added, [&](const std::string& item) { return !isKept(item, 1 - side); });
    };
    if (isOneSidesOwn(0) && isOneSidesOwn(1) && std::ranges::any_of(merged, [&](const std::string& item) {
            return !isKept(item, 0) && !isKept(item, 1);
        })) {
        return std::nullopt;
    }
    std::erase_if(merged, [&](const std::string& item) { return !isKept(item, 0) || !isKept(item, 1); });
    merged.insert(merged.end(), added.begin(), added.end());
    return needsAnItem && merged.empty() ? std::nullopt
                                         : std::optional(Cell{name, {{name, Json::strings(merged)}}});
}

bool hasWholeWord(std::string_view text, std::string_view word) {
    const auto isInAWord = [text](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    std::size_t at = word.empty() ? std::string_view::npos : text.find(word);
    while (at != std::string_view::npos && (isInAWord(at - 1) || isInAWord(at + word.size()))) {
        at = text.find(word, at + 1);
    }
    return at != std::string_view::npos;
}

void numberNamesakes(std::vector<Record>& records) {
    std::set<std::pair<int, std::string>> taken;
    std::vector<Record*> namesakes;
    for (Record& record : records) {
        if (record.is(Element::Kind::State) && !taken.emplace(record.parent, record.text("name")).second) {
            namesakes.push_back(&record);
        }
    }
    for (Record* record : namesakes) {
        std::string name;
        for (int number = 2; name.empty() || !taken.emplace(record->parent, name).second; ++number) {
            name = fmt::format("{} {}", record->text("name"), number);
        }
        std::ranges::find(record->cells, "name", &Cell::name)->keys.front().value = name;
    }
}

} // namespace

MergePlan::MergePlan(const Chart& base, const Chart& ours, const Chart& theirs)
    : m_alignment({base, ours, theirs}), m_lists{m_alignment.lists(0), m_alignment.lists(1),
                                                 m_alignment.lists(2)},
      m_presences(m_alignment.rowCount(), -1), m_editsOfRows(m_alignment.rowCount()) {
    for (int row = 0; row < m_alignment.rowCount(); ++row) {
        const bool isInAll =
            std::ranges::all_of(versionSides, [&](Side side) { return record(side, row) != nullptr; });
        isInAll ? findCells(row) : findPresence(row);
    }
    findOrders();
    for (int edit = 0; std::cmp_less(edit, m_edits.size()); ++edit) {
        if (m_edits[edit].kind == SideEdit::Kind::Presence) {
            m_presences[m_edits[edit].row] = edit;
        } else {
            m_editsOfRows[m_edits[edit].row].push_back(edit);
        }
    }
}

void MergePlan::findPresence(int row) {
    const auto differ = [&](Side first, Side second) {
        const Record* one = record(first, row);
        const Record* other = record(second, row);
        return one && other ? !haveSameContent(*one, *other) : one != other;
    };
    if (record(Side::Base, row) && record(Side::Base, row)->is(Element::Kind::Declaration)) {
        m_deleted.push_back(row);
    }
    const bool isOurs = differ(Side::Base, Side::Ours);
    const bool isTheirs = differ(Side::Base, Side::Theirs);
    m_edits.push_back({SideEdit::Kind::Presence,
                       row,
                       {},
                       isOurs,
                       isTheirs,
                       isOurs && isTheirs && differ(Side::Ours, Side::Theirs)});
}

void MergePlan::findCells(int row) {
    const Record& base = *record(Side::Base, row);
    const Record& ours = *record(Side::Ours, row);
    const Record& theirs = *record(Side::Theirs, row);
    if (ours.parent != base.parent || theirs.parent != base.parent) {
        const bool isOurs = ours.parent != base.parent;
        const bool isTheirs = theirs.parent != base.parent;
        m_edits.push_back({SideEdit::Kind::Parent,
                           row,
                           {},
                           isOurs,
                           isTheirs,
                           isOurs && isTheirs && ours.parent != theirs.parent});
    }
    if (ours.cells == base.cells && theirs.cells == base.cells) {
        return;
    }
    std::set<std::string_view> seen;
    for (const Record* each : {&base, &ours, &theirs}) {
        for (const Cell& cell : each->cells) {
            const std::string& name = cell.name;
            SideEdit edit{SideEdit::Kind::Cell, row, name, !isSameCell(base.cell(name), ours.cell(name)),
                          !isSameCell(base.cell(name), theirs.cell(name))};
            if (!seen.insert(name).second || (!edit.isOurs && !edit.isTheirs)) {
                continue;
            }
            if (edit.isOurs && edit.isTheirs && !isSameCell(ours.cell(name), theirs.cell(name)) &&
                (name != "id" || row == 0)) {
                edit.joint = jointCell(name, base.cell(name), ours.cell(name), theirs.cell(name));
                edit.clashes = !edit.joint;
            }
            m_edits.push_back(std::move(edit));
        }
    }
}

void MergePlan::findOrders() {
    for (const auto& [list, rows] : m_lists[0]) {
        if (!m_lists[1].contains(list) || !m_lists[2].contains(list)) {
            continue;
        }
        const Sequence base = alsoIn(alsoIn(rows, m_lists[1].at(list)), m_lists[2].at(list));
        const Sequence ours = alsoIn(m_lists[1].at(list), base);
        const Sequence theirs = alsoIn(m_lists[2].at(list), base);
        if (ours != base || theirs != base) {
            const bool matters = list.second == "states" || list.second == "transitions";
            m_edits.push_back({SideEdit::Kind::Order, list.first, list.second, ours != base, theirs != base,
                               matters && !mergedOrder(base, ours, theirs)});
        }
    }
}

Sequence MergePlan::needsOf(const SideEdit& edit, Side side) const {
    const Record* own = record(side, edit.row);
    Sequence needs;
    if (!own || edit.kind == SideEdit::Kind::Order) {
        return needs;
    }
    if (edit.kind != SideEdit::Kind::Cell) {
        needs.push_back(own->parent);
    }
    for (const Cell& cell : own->cells) {
        if (edit.kind == SideEdit::Kind::Presence || cell.name == edit.name) {
            std::ranges::copy(m_alignment.statesIn(cell), std::back_inserter(needs));
            const std::string text =
                side == Side::Base && !m_deleted.empty() ? toText(cell.keys.front().value) : "";
            std::ranges::copy_if(m_deleted, std::back_inserter(needs), [&](int row) {
                return cell.name != "note" && hasWholeWord(text, record(Side::Base, row)->text("name"));
            });
        }
    }
    return needs;
}

Side MergePlan::sideFor(int edit, std::span<const Side> picks) const {
    return picks[edit] != Side::Both ? picks[edit] : m_edits[edit].isOurs ? Side::Ours : Side::Theirs;
}

const Record* MergePlan::pickedRecord(int row, std::span<const Side> picks) const {
    const int edit = m_presences[row];
    if (edit < 0) {
        return record(Side::Base, row);
    }
    // Of two like additions with two ids, the lower stays, whichever side is ours.
    const Record* ours = record(Side::Ours, row);
    const Record* theirs = record(Side::Theirs, row);
    if (picks[edit] == Side::Both && ours && theirs && !m_edits[edit].clashes) {
        return theirs->text("id") < ours->text("id") ? theirs : ours;
    }
    return record(sideFor(edit, picks), row);
}

int MergePlan::pickedParent(int row, std::span<const Side> picks) const {
    for (const int edit : m_editsOfRows[row]) {
        if (m_edits[edit].kind == SideEdit::Kind::Parent) {
            return record(sideFor(edit, picks), row)->parent;
        }
    }
    return pickedRecord(row, picks)->parent;
}

Record MergePlan::mergedRecord(int row, std::span<const Side> picks) const {
    Record merged = *pickedRecord(row, picks);
    for (const int index : m_editsOfRows[row]) {
        const SideEdit& edit = m_edits[index];
        if (edit.kind != SideEdit::Kind::Cell) {
            continue;
        }
        const Cell* picked = picks[index] == Side::Both && edit.joint
                                 ? &*edit.joint
                                 : record(sideFor(index, picks), row)->cell(edit.name);
        const auto found = std::ranges::find(merged.cells, edit.name, &Cell::name);
        if (picked) {
            (found == merged.cells.end() ? merged.cells.emplace_back() : *found) = *picked;
        } else if (found != merged.cells.end()) {
            merged.cells.erase(found);
        }
    }
    return merged;
}

Sequence MergePlan::orderOf(const Alignment::List& list, const Sequence& members,
                            std::span<const Side> picks) const {
    std::array<Sequence, 3> sides;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (const auto found = m_lists[side].find(list); found != m_lists[side].end()) {
            sides[side] = alsoIn(found->second, members);
        }
    }
    Sequence order = alsoIn(alsoIn(sides[0], sides[1]), sides[2]);
    for (const int edit : m_editsOfRows[list.first]) {
        if (m_edits[edit].kind == SideEdit::Kind::Order && m_edits[edit].name == list.second) {
            const Sequence ours = alsoIn(sides[1], order);
            order = picks[edit] == Side::Both
                        ? mergedOrder(order, ours, alsoIn(sides[2], order)).value_or(ours)
                        : alsoIn(sides[static_cast<std::size_t>(picks[edit])], order);
        }
    }
    return withAdditions(withAdditions(withAdditions(order, {sides[1], sides[2]}), {sides[0]}), {members});
}

Result<Chart> MergePlan::chartFor(std::span<const Side> picks, bool freesNames) const {
    std::vector<int> parents(m_alignment.rowCount(), -1);
    for (int row = 1; row < m_alignment.rowCount(); ++row) {
        parents[row] = pickedRecord(row, picks) ? pickedParent(row, picks) : -1;
    }
    std::map<Alignment::List, Sequence> lists;
    for (int row = 1; row < m_alignment.rowCount(); ++row) {
        int ancestor = row;
        for (std::size_t steps = 0; ancestor > 0 && steps <= 2 * bounds::nesting; ++steps) {
            ancestor = parents[ancestor];
        }
        const Record& any = m_alignment.anyRecord(row);
        // Picks that do not suit each other must not lose a state, so one without a place goes to the top.
        if (parents[row] > 0 && any.is(Element::Kind::State) && (ancestor > 0 || parents[parents[row]] < 0)) {
            parents[row] = 0;
        }
        if (parents[row] == 0 || (parents[row] > 0 && parents[parents[row]] >= 0)) {
            lists[{parents[row], any.list}].push_back(row);
        }
    }
    Sequence rows{0};
    for (const auto& [list, members] : lists) {
        std::ranges::copy(orderOf(list, members, picks), std::back_inserter(rows));
    }
    std::vector<int> positions(parents.size());
    for (int position = 0; std::cmp_less(position, rows.size()); ++position) {
        positions[rows[position]] = position;
    }
    std::vector<Record> records;
    for (const int row : rows) {
        records.emplace_back(mergedRecord(row, picks)).parent = row == 0 ? -1 : positions[parents[row]];
    }
    if (freesNames) {
        numberNamesakes(records);
    }
    const Result<Chart> chart = m_alignment.chartOf(std::move(records), rows);
    return chart ? withMergedLayout(*chart, m_alignment.version(0).index, m_alignment.version(1).index,
                                    m_alignment.version(2).index)
                 : chart;
}

} // namespace statewick::inline comparing
