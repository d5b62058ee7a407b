#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/model/any_states.h"
#include "core/import/model/starts.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/table/csv_rows.h"

#include <algorithm>
#include <map>

namespace statewick::importing {
namespace {

using CsvRow = std::vector<CsvCell>;

enum class CsvColumn : std::uint8_t { From, Event, Guard, Action, To, Other };

CsvColumn columnTitled(std::string_view title) {
    constexpr std::string_view titles[] = {
        " from fromstate source sourcestate src state currentstate current ", " event on trigger input ",
        " guard if condition cond ", " action do effect ",
        " to tostate target targetstate next nextstate newstate destination dest "};
    std::string word = lowerCaseAscii(title);
    std::erase_if(word, [](char byte) { return !isWordByte(byte) || byte == '_'; });
    if (word.size() > 2 && word.ends_with('s')) {
        word.pop_back();
    }
    const auto holdsIt = [spaced = ' ' + word + ' '](std::string_view each) {
        return each.find(spaced) != std::string_view::npos;
    };
    return static_cast<CsvColumn>(std::ranges::find_if(titles, holdsIt) - std::begin(titles));
}

struct CsvHeader {
    CsvRows rows;
    CsvRow titles;
    std::vector<CsvColumn> columns = {};
};

/// Under any title rows, and with whichever separator makes it one.
std::optional<CsvHeader> findCsvHeader(std::string_view text) {
    constexpr int mostTitleRows = 30;
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvRows rows(text, separator);
        for (int tried = 0; tried < mostTitleRows; ++tried) {
            std::optional<CsvRow> titles = rows.next();
            if (!titles) {
                break;
            }
            std::vector<CsvColumn> columns;
            std::array<bool, 6> isTaken{};
            for (const CsvCell& title : *titles) {
                const CsvColumn column = columnTitled(title.text);
                columns.push_back(std::exchange(isTaken[static_cast<std::size_t>(column)], true)
                                      ? CsvColumn::Other
                                      : column);
            }
            const auto has = [&](CsvColumn column) { return isTaken[static_cast<std::size_t>(column)]; };
            if (has(CsvColumn::From) && has(CsvColumn::To)) {
                return CsvHeader{rows, std::move(*titles), std::move(columns)};
            }
        }
    }
    return std::nullopt;
}

class CsvReader {
public:
    CsvReader(CsvHeader header, std::string_view text) : m_header(std::move(header)), m_text(text) {}

    Result<ForeignMachine> read() {
        std::vector<CsvRow> rows;
        while (std::optional<CsvRow> row = m_header.rows.next()) {
            const auto extra = row->begin() + std::min(std::ssize(*row), std::ssize(m_header.titles));
            if (const auto filled =
                    std::find_if(extra, row->end(), [](const CsvCell& cell) { return !cell.text.empty(); });
                filled != row->end()) {
                return errorAt(m_text, filled->offset,
                               phrase("this row has more cells than the header; put a cell in quotes if it "
                                      "holds the separator"));
            }
            if (isOfTheTable(*row)) {
                m_targets.insert(cellOf(*row, CsvColumn::To).text);
                m_sourceCells.insert(cellOf(*row, CsvColumn::From).text);
                rows.push_back(std::move(*row));
            }
        }
        if (m_header.rows.error()) {
            return *m_header.rows.error();
        }
        m_machine.states[topState].offset = m_header.titles[0].offset;
        for (const CsvRow& row : rows) {
            readRow(row);
        }
        turnAnyStatesIntoWildcards(m_machine);
        listDoubtfulStart();
        settleEvents(m_machine);
        return std::move(m_machine);
    }

private:
    const CsvCell& cellOf(const CsvRow& row, CsvColumn column) const {
        static const CsvCell absent;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(m_header.columns, column) - m_header.columns.begin());
        return index < row.size() && index < m_header.columns.size() ? row[index] : absent;
    }

    /// Not a comment, a rule or the header again.
    bool isOfTheTable(const CsvRow& row) const {
        const auto isBlank = [](const CsvCell& cell) {
            return cell.text.find_first_not_of("-:") == std::string::npos;
        };
        const auto repeatsTitle = [&](CsvColumn column) {
            return cellOf(row, column).text == cellOf(m_header.titles, column).text;
        };
        const bool isComment = row[0].text.starts_with('#') && cellOf(row, CsvColumn::To).text.empty();
        return !std::ranges::all_of(row, isBlank) && !isComment &&
               !(repeatsTitle(CsvColumn::From) && repeatsTitle(CsvColumn::To));
    }

    /// `A/B` is B inside A.
    StateNumber stateAt(std::string_view path, std::size_t offset) {
        StateNumber state = topState;
        for (const std::string& part : split(path, '/')) {
            const auto [child, isNew] = m_children.try_emplace({state, std::string(trimmed(part))});
            if (isNew) {
                child->second = m_machine.addState(child->first.second, state, offset);
                listIfMisspelt(child->second);
            }
            state = child->second;
        }
        return state;
    }

    /// Nothing declares the states of a table, so a slip of the hand makes a new one.
    void listIfMisspelt(StateNumber number) {
        const ForeignState& state = m_machine.states[number];
        std::string plain = lowerCaseAscii(state.name);
        std::erase_if(plain, [](char byte) { return byte == ' ' || byte == '_'; });
        plain.erase(plain.find_last_not_of('.') + 1);
        if (const auto [first, isNew] = m_plainNames.try_emplace({state.parent, plain}, number); !isNew) {
            m_machine.lose({number}, state.offset,
                           phrase("{} and {} are two states; spell them the same if they are one",
                                  quote(state.name), quote(m_machine.states[first->second].name)));
        }
    }

    std::vector<StateNumber> sourcesIn(const CsvCell& cell) {
        if (cell.text == "*" || (lowerCaseAscii(cell.text) == "any" && !m_targets.contains(cell.text))) {
            return {topState};
        }
        if (m_targets.contains(cell.text)) {
            return {stateAt(cell.text, cell.offset)};
        }
        std::vector<StateNumber> sources;
        for (const std::string& name :
             split(withReplaced(withReplaced(cell.text, "|", ","), "\n", ","), ',')) {
            if (std::string_view path = trimmed(name); !path.empty()) {
                path.remove_suffix(path.ends_with("/*") ? 2 : 0);
                sources.push_back(stateAt(path, cell.offset));
            }
        }
        return sources;
    }

    StateNumber targetIn(const CsvCell& cell) {
        if (cell.text != "[*]") {
            return stateAt(cell.text, cell.offset);
        }
        if (m_end == noSuchState) {
            m_end = m_machine.addHelper("End", topState, cell.offset, StateKind::Final);
        }
        return m_end;
    }

    std::string notesIn(const CsvRow& row) const {
        std::string note;
        for (std::size_t index = 0; index < std::min(row.size(), m_header.columns.size()); ++index) {
            if (m_header.columns[index] == CsvColumn::Other && !row[index].text.empty()) {
                const std::string& title = m_header.titles[index].text;
                const bool isNote = title.empty() || lowerCaseAscii(title).starts_with("note");
                appendToNote(note, isNote ? row[index].text : phrase("{}: {}", title, row[index].text));
            }
        }
        return note;
    }

    void readRow(const CsvRow& row) {
        const auto textIn = [&](CsvColumn column) {
            const std::string& text = cellOf(row, column).text;
            // A state can be called None.
            const bool isState =
                column == CsvColumn::To && isWordByte(text[0]) && m_sourceCells.contains(text);
            return isPlaceholder(text) && !isState ? std::string_view() : std::string_view(text);
        };
        const CsvCell& from = cellOf(row, CsvColumn::From);
        const std::string_view event = textIn(CsvColumn::Event);
        const bool hasTarget = !textIn(CsvColumn::To).empty();
        ForeignTransition transition{{}, row[0].offset};
        const std::string_view guard = textIn(CsvColumn::Guard);
        transition.guard =
            meansElse(guard) ? ForeignCode() : readGuardText(guard, cellOf(row, CsvColumn::Guard).offset);
        transition.action = readActionText(textIn(CsvColumn::Action), cellOf(row, CsvColumn::Action).offset);
        transition.note = notesIn(row);
        for (const CsvColumn column : {CsvColumn::Event, CsvColumn::To}) {
            if (const std::string& text = cellOf(row, column).text;
                textIn(column).empty() && isIdentifier(text) && text[0] > 0) {
                transition.losses.push_back(
                    phrase("{} is taken for an empty cell; if it is a name, give it another", quote(text)));
            }
        }
        if (hasTarget && (from.text == "[*]" || (from.text.empty() && event.empty() && !transition.guard))) {
            return readStart(targetIn(cellOf(row, CsvColumn::To)), transition);
        }
        // Merged cells are saved with their text in the first row only.
        m_sources = from.text.empty() ? m_sources : sourcesIn(from);
        if (m_sources.empty()) {
            return m_machine.lose({}, transition.offset,
                                  phrase("this row leaves from no state, and is left out; fill in 'from'"));
        }
        ForeignState& source = m_machine.states[m_sources[0]];
        const bool mayBeBlock =
            !hasTarget && !transition.guard && m_sources.size() == 1 && m_sources[0] != topState;
        if (ForeignCode* block = mayBeBlock && event != "tick" ? blockNamed(event, source) : nullptr) {
            return block->append(std::move(transition.action));
        }
        if (event.empty() && !hasTarget && !transition.guard && !transition.action) {
            return appendToNote(source.note, transition.note);
        }
        transition.from = m_sources;
        transition.isInternal = from.text.ends_with("/*");
        if (hasTarget) {
            transition.to = {targetIn(cellOf(row, CsvColumn::To))};
        }
        applyLabel({std::string(event), std::move(transition.guard), std::move(transition.action)},
                   transition);
        // A condition stays true once the target is reached.
        transition.reenters = !transition.isEventless();
        m_machine.transitions.push_back(std::move(transition));
    }

    /// The first state starts a table. If some state cannot be reached from it, the rows may have been
    /// sorted.
    void listDoubtfulStart() {
        if (!m_machine.states[topState].initial.empty() || m_machine.stateCount() <= 2) {
            return;
        }
        std::vector<std::vector<StateNumber>> next = m_machine.children();
        for (StateNumber state = topState; state < m_machine.stateCount(); ++state) {
            next[state].resize(std::min<std::size_t>(next[state].size(), 1));
            next[state].push_back(std::max(m_machine.states[state].parent, topState));
        }
        for (const ForeignTransition& transition : m_machine.transitions) {
            for (const StateNumber source : transition.from) {
                next[source].insert(next[source].end(), transition.to.begin(), transition.to.end());
            }
        }
        std::vector<bool> isReached(next.size());
        for (std::vector<StateNumber> open{topState}; !open.empty();) {
            const StateNumber state = open.back();
            open.pop_back();
            if (!isReached[state]) {
                isReached[state] = true;
                open.insert(open.end(), next[state].begin(), next[state].end());
            }
        }
        if (std::ranges::count(isReached, false) > 0) {
            listMissingStarts(m_machine, StartGuess::First);
        }
    }

    void readStart(StateNumber state, ForeignTransition& row) {
        // The first start is the chart's, and a later one that of the state around its target.
        const bool isFirst = m_machine.states[topState].initial.empty();
        ForeignState& holder = m_machine.states[isFirst ? topState : m_machine.states[state].parent];
        if (!holder.initial.empty() || row.guard || (!isFirst && row.action)) {
            return m_machine.lose(
                {state}, row.offset,
                phrase("a table has one start, with no guard, so this row is left out; start in a "
                       "state whose rows have no event"));
        }
        holder.initial = {state};
        holder.entry.append(std::move(row.action));
    }

    CsvHeader m_header;
    std::string_view m_text;
    ForeignMachine m_machine;
    std::map<std::pair<StateNumber, std::string>, StateNumber> m_children;
    std::map<std::pair<StateNumber, std::string>, StateNumber> m_plainNames;
    // What the cells of `to` and of `from` say.
    std::unordered_set<std::string> m_targets;
    std::unordered_set<std::string> m_sourceCells;
    /// Of the last row.
    std::vector<StateNumber> m_sources;
    StateNumber m_end = noSuchState;
};

} // namespace

bool looksLikeCsv(std::string_view text) {
    return findCsvHeader(text).has_value();
}

Result<ForeignMachine> readCsv(std::string_view text) {
    std::optional<CsvHeader> header = findCsvHeader(text);
    if (!header) {
        return Error{phrase("this table has no header; start it with the row: from,event,guard,action,to")};
    }
    return CsvReader(std::move(*header), text).read();
}

} // namespace statewick::importing
