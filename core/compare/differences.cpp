#include "core/compare/differences.h"

#include "core/base/phrase.h"
#include "core/compare/record_words.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

class DifferenceLister {
public:
    DifferenceLister(const Chart& before, const Chart& after) : m_alignment({before, after}) {}

    std::vector<Difference> list() {
        for (const int row : m_alignment.version(newer).rows) {
            if (m_alignment.record(older, row)) {
                compare(row);
            } else if (!comesWithItsOwner(newer, row)) {
                add(Kind::Added, row).sentence =
                    phrase("Added {}{}", titleOfRow(m_alignment, newer, row), detailsOf(newer, row));
            }
        }
        for (const int row : m_alignment.version(older).rows) {
            if (!m_alignment.record(newer, row) && !comesWithItsOwner(older, row)) {
                add(Kind::Removed, row).sentence =
                    phrase("Removed {}{}", titleOfRow(m_alignment, older, row), detailsOf(older, row));
            }
        }
        compareOrders();
        compareLayouts();
        return std::move(m_found);
    }

private:
    using Kind = Difference::Kind;
    static constexpr std::size_t older = 0;
    static constexpr std::size_t newer = 1;

    bool comesWithItsOwner(std::size_t version, int row) const {
        const Record& record = *m_alignment.record(version, row);
        return record.place.param && !m_alignment.record(1 - version, record.parent);
    }

    /// A reviewer wants the guard of a new transition too, and its title has only the ends and the trigger.
    std::string detailsOf(std::size_t version, int row) const {
        std::string details;
        for (const char* cell : {"value", "is", "if", "entry", "task", "tick", "exit", "do"}) {
            if (const std::string text = textOfCell(m_alignment, version, row, cell); !text.empty()) {
                details += phrase(", with {} `{}`", titleOfCell(m_alignment, row, cell), text);
            }
        }
        return details;
    }

    Difference& add(Kind kind, int row, std::string key = {}) {
        const auto placeIn = [&](std::size_t version) {
            const Record* record = m_alignment.record(version, row);
            return record ? std::optional(record->place) : std::nullopt;
        };
        const Record& record = m_alignment.anyRecord(row);
        Difference& added = m_found.emplace_back(Difference{kind, std::string(nounOfRecord(record)),
                                                            placeIn(older), placeIn(newer), std::move(key)});
        added.isCosmetic = record.is(Element::Kind::Note) || added.key == "note";
        return added;
    }

    void compare(int row) {
        const Record& before = *m_alignment.record(older, row);
        const Record& after = *m_alignment.record(newer, row);
        if (before.parent != after.parent) {
            Difference& moved = add(Kind::Moved, row, "parent");
            moved.oldValue = titleOfParent(m_alignment, older, row);
            moved.newValue = titleOfParent(m_alignment, newer, row);
            moved.sentence = phrase("Moved the state {} from {} to {}", after.text("name"), moved.oldValue,
                                    moved.newValue);
        }
        for (const Cell& cell : after.cells) {
            if (std::ranges::count(before.cells, cell) == 0) {
                addChange(row, cell.name);
            }
        }
        for (const Cell& cell : before.cells) {
            if (!after.cell(cell.name)) {
                addChange(row, cell.name);
            }
        }
    }

    void addChange(int row, const std::string& cell) {
        // An element's id follows from how it was matched. The chart's own decides whether saves load.
        if (cell == "id" && row != 0) {
            return;
        }
        Difference& change =
            add(cell == "name" ? Kind::Renamed : Kind::Changed, row, keyOfCell(m_alignment, row, cell));
        const std::string& was = change.oldValue = textOfCell(m_alignment, older, row, cell);
        const std::string& is = change.newValue = textOfCell(m_alignment, newer, row, cell);
        const std::string key = titleOfCell(m_alignment, row, cell);
        const std::string title = titleOfRow(m_alignment, older, row);
        change.sentence =
            cell == "name"                                ? phrase("Renamed {} to {}", title, is)
            : was.empty() && is == "true" && cell != "if" ? phrase("Turned on {} of {}", key, title)
            : is.empty() && was == "true" && cell != "if" ? phrase("Turned off {} of {}", key, title)
            : was.empty()                                 ? phrase("Set {} of {} to `{}`", key, title, is)
            : is.empty() ? phrase("Cleared {} of {}, which was `{}`", key, title, was)
                         : phrase("Changed {} of {} from `{}` to `{}`", key, title, was, is);
    }

    void compareOrders() {
        std::map<Alignment::List, Sequence> earlier = m_alignment.lists(older);
        for (const auto& [list, rows] : m_alignment.lists(newer)) {
            const Sequence before = alsoIn(earlier[list], rows);
            const Sequence after = alsoIn(rows, before);
            for (const int row : before == after ? Sequence() : movedItems(before, after)) {
                const auto position = std::ranges::find(after, row);
                const bool isEarlier =
                    position - after.begin() < std::ranges::find(before, row) - before.begin() ||
                    position == after.begin();
                const bool hasNext = position + 1 != after.end();
                const std::string title = titleOfRow(m_alignment, newer, row);
                const bool namesNext = isEarlier && hasNext;
                const std::string other =
                    titleOfRow(m_alignment, newer, *(namesNext ? position + 1 : position - 1));
                add(Kind::Moved, row, "order").sentence =
                    list.second == "transitions"
                        ? (namesNext ? phrase("Raised the priority of {} above {}", title, other)
                                     : phrase("Lowered the priority of {} below {}", title, other))
                        : (namesNext ? phrase("Moved {} before {}", title, other)
                                     : phrase("Moved {} after {}", title, other));
            }
        }
    }

    void compareLayouts() {
        const Placements& before = m_alignment.version(older).index.chart().layout;
        const Placements& after = m_alignment.version(newer).index.chart().layout;
        const auto count = std::ranges::count_if(before.differences(after), [&](const Id& id) {
            const auto isIn = [&](std::size_t version) {
                const ChartIndex& index = m_alignment.version(version).index;
                return index.findState(id) || index.findTransition(id) || index.chart().layout.find(id);
            };
            const auto drawn = [&id](const Placements& layout) {
                Placement placement = layout.find(id) ? *layout.find(id) : Placement();
                placement.noteText.reset();
                return placement;
            };
            return isIn(older) && isIn(newer) && drawn(before) != drawn(after);
        });
        if (count > 0) {
            Difference& change = add(Kind::Changed, 0, "layout");
            change.sentence = count == 1 ? phrase("Changed the layout of one element")
                                         : phrase("Changed the layout of {} elements", count);
            change.isCosmetic = true;
        }
    }

    Alignment m_alignment;
    std::vector<Difference> m_found;
};

} // namespace

std::vector<Difference> listDifferences(const Chart& before, const Chart& after) {
    return DifferenceLister(before, after).list();
}

} // namespace statewick::inline comparing
