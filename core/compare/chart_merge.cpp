#include "core/compare/chart_merge.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/chart/chart_writer.h"
#include "core/compare/conflict_markers.h"
#include "core/compare/conflict_words.h"
#include "core/compile/compile.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

namespace statewick::inline comparing {
namespace {

/// Tells which errors of a merged chart neither side had. An error is known by its place, and not by its
/// words, which a rename changes.
class ErrorLedger {
public:
    ErrorLedger(const Alignment& alignment, const std::string& path) : m_alignment(alignment), m_path(path) {}

    std::optional<Problem> firstNewError(const Result<Chart>& merged) {
        if (!merged) {
            return Problem{ProblemCode::BadStructure, phrase("chart"), merged.error().message, {}, {}};
        }
        Counts counts;
        for (const Problem& error : errorsOf(*merged)) {
            const std::string key = keyOf(error);
            if (++counts[key] > allowed(key)) {
                return error;
            }
        }
        return std::nullopt;
    }

private:
    using Counts = std::map<std::string, int>;

    std::vector<Problem> errorsOf(const Chart& chart) const {
        std::vector<Problem> problems = compileChart({chart, m_path}).problems;
        std::erase_if(problems, [](const Problem& problem) { return problem.severity() != Severity::Error; });
        return problems;
    }

    static std::string keyOf(const Problem& error) {
        const Element& element = error.place.element;
        return fmt::format("{} {} {} {} {}", wordFor(error.code), static_cast<int>(element.kind), element.id,
                           error.place.key, error.file);
    }

    /// Declarations and rules have no id here, so the errors of both sides may share a key.
    int allowed(const std::string& key) {
        for (std::size_t version = m_counts.size(); version < 3; ++version) {
            Counts& counts = m_counts.emplace_back();
            for (const Problem& error : errorsOf(m_alignment.version(version).index.chart())) {
                ++counts[keyOf(error)];
            }
        }
        const int ours = m_counts[1][key];
        const int theirs = m_counts[2][key];
        return std::max({ours, theirs, ours + theirs - m_counts[0][key]});
    }

    const Alignment& m_alignment;
    const std::string& m_path;
    std::vector<Counts> m_counts;
};

/// Those of one side's `edits` that have to be left out for the errors to go, as few as a bounded search
/// finds.
std::vector<int> culpritsAmong(std::vector<int> edits, std::vector<Side> picks, const MergePlan& plan,
                               ErrorLedger& ledger) {
    constexpr int workLimit = 100'000;
    int trialsLeft = std::clamp(workLimit / plan.alignment().rowCount(), 6, 400);
    const auto set = [&picks](const std::vector<int>& some, Side side) {
        for (const int edit : some) {
            picks[edit] = side;
        }
    };
    const auto leavesAnOrphan = [&] {
        return std::ranges::any_of(plan.edits(), [&](const SideEdit& edit) {
            return edit.row > 0 && plan.pickedRecord(edit.row, picks) &&
                   !plan.pickedRecord(plan.pickedParent(edit.row, picks), picks);
        });
    };
    set(edits, Side::Base);
    // One edit may need another that comes later, so the search goes round until it gains nothing.
    for (std::size_t before = edits.size() + 1; edits.size() < before;) {
        before = edits.size();
        std::deque<std::vector<int>> chunks{std::exchange(edits, {})};
        for (bool isWhole = true; !chunks.empty(); isWhole = false, chunks.pop_front()) {
            const std::vector<int> chunk = chunks.front();
            set(chunk, Side::Both);
            if (!isWhole && trialsLeft > 0 && !leavesAnOrphan() &&
                (--trialsLeft, !ledger.firstNewError(plan.chartFor(picks, false)))) {
                continue;
            }
            set(chunk, Side::Base);
            if (chunk.size() > 1 && trialsLeft > 0) {
                const auto middle = chunk.begin() + std::ssize(chunk) / 2;
                chunks.emplace_back(chunk.begin(), middle);
                chunks.emplace_back(middle, chunk.end());
            } else {
                edits.insert(edits.end(), chunk.begin(), chunk.end());
            }
        }
        std::ranges::sort(edits);
    }
    return edits;
}

} // namespace

ChartMerge::ChartMerge(const std::optional<Chart>& base, const Chart& ours, const Chart& theirs,
                       std::string path)
    : m_hasBase(base.has_value()), m_plan(base.value_or(ours), ours, theirs), m_path(std::move(path)) {
    groupConflicts(findTroubledEdits());
    if (m_hasBase) {
        findNewErrors();
    }
}

/// Those that clash, that need something which the other side has deleted, or that put a state inside itself.
std::vector<bool> ChartMerge::findTroubledEdits() const {
    const std::vector<Side> picks(m_plan.edits().size(), Side::Both);
    std::vector<bool> isTroubled;
    for (const SideEdit& edit : m_plan.edits()) {
        const auto isGone = [&](int row) { return !m_plan.pickedRecord(row, picks); };
        Sequence needs = m_plan.needsOf(edit, edit.isOurs ? Side::Ours : Side::Theirs);
        if (edit.joint) {
            needs = m_plan.alignment().statesIn(*edit.joint);
        }
        int ancestor = edit.kind == SideEdit::Kind::Parent ? m_plan.pickedParent(edit.row, picks) : 0;
        for (std::size_t steps = 0;
             ancestor > 0 && ancestor != edit.row && !isGone(ancestor) && steps < 2 * bounds::nesting;
             ++steps) {
            ancestor = m_plan.pickedParent(ancestor, picks);
        }
        isTroubled.push_back(!m_hasBase || edit.clashes || std::ranges::any_of(needs, isGone) ||
                             (ancestor > 0 && ancestor == edit.row));
    }
    return isTroubled;
}

/// Deleting a state takes its children and its edges along, so all of those are picked together.
void ChartMerge::groupConflicts(const std::vector<bool>& isTroubled) {
    const std::vector<SideEdit>& edits = m_plan.edits();
    std::vector<int> leaders(edits.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&leaders](int edit) {
        while (leaders[edit] != edit) {
            edit = leaders[edit] = leaders[leaders[edit]];
        }
        return edit;
    };
    const auto unite = [&](int first, int second) { leaders[leaderOf(first)] = leaderOf(second); };
    int lastMove = -1;
    for (int edit = 0; std::cmp_less(edit, edits.size()); ++edit) {
        for (const Side side : {Side::Base, Side::Ours, Side::Theirs}) {
            for (const int row : m_plan.needsOf(edits[edit], side)) {
                const int presence = m_plan.presenceOf(row);
                // A new state can stay whichever side is picked, unless it is in trouble itself.
                if (presence >= 0 && (m_plan.record(Side::Base, row) || isTroubled[presence])) {
                    unite(edit, presence);
                }
            }
        }
        if (m_hasBase && isTroubled[edit] && edits[edit].kind == SideEdit::Kind::Parent &&
            !edits[edit].clashes &&
            m_plan.presenceOf(
                m_plan.record(edits[edit].isOurs ? Side::Ours : Side::Theirs, edits[edit].row)->parent) < 0) {
            unite(edit, lastMove < 0 ? edit : lastMove);
            lastMove = edit;
        }
    }
    std::map<int, std::size_t> positions;
    for (int edit = 0; std::cmp_less(edit, edits.size()); ++edit) {
        if (isTroubled[edit] && positions.emplace(leaderOf(edit), m_conflicts.size()).second) {
            m_conflicts.push_back(
                {m_hasBase ? titleOfConflict(m_plan, edits[edit]) : titleOfDifference(m_plan, edits[edit])});
        }
    }
    for (int edit = 0; std::cmp_less(edit, edits.size()); ++edit) {
        if (const auto found = positions.find(leaderOf(edit)); found != positions.end()) {
            m_conflicts[found->second].edits.push_back(edit);
        }
    }
    for (Conflict& conflict : m_conflicts) {
        describe(conflict, isTroubled);
    }
}

void ChartMerge::findNewErrors() {
    const std::vector<Side> picks = picksOfEdits(std::vector(m_conflicts.size(), Side::Ours));
    ErrorLedger ledger(m_plan.alignment(), m_path);
    const Result<Chart> merged = m_plan.chartFor(picks, false);
    const std::optional<Problem> error = ledger.firstNewError(merged);
    if (!error) {
        m_clean = m_conflicts.empty() ? std::optional(*merged) : std::nullopt;
        return;
    }
    Conflict conflict{phrase("Together, the changes give an error in {}: {}", error->where, error->message)};
    for (const bool areOurs : {true, false}) {
        std::vector<int> own;
        for (int edit = 0; std::cmp_less(edit, picks.size()); ++edit) {
            if (picks[edit] == Side::Both && m_plan.edits()[edit].isOurs == areOurs &&
                m_plan.edits()[edit].isTheirs != areOurs) {
                own.push_back(edit);
            }
        }
        std::ranges::copy(culpritsAmong(own, picks, m_plan, ledger), std::back_inserter(conflict.edits));
    }
    // Taking a deletion back also brings back what went with it.
    const std::set<int> culprits(conflict.edits.begin(), conflict.edits.end());
    for (int edit = 0; std::cmp_less(edit, picks.size()); ++edit) {
        const auto isCulprit = [&](int row) { return culprits.contains(m_plan.presenceOf(row)); };
        if (picks[edit] == Side::Both && !culprits.contains(edit) &&
            std::ranges::any_of(m_plan.needsOf(m_plan.edits()[edit], Side::Base), isCulprit)) {
            conflict.edits.push_back(edit);
        }
    }
    // What both sides have done to one key may be at fault as well.
    std::vector<Side> without = picks;
    for (const int edit : conflict.edits) {
        without[edit] = Side::Ours;
    }
    const bool needsMore = ledger.firstNewError(m_plan.chartFor(without, false)).has_value();
    for (int edit = 0; needsMore && std::cmp_less(edit, picks.size()); ++edit) {
        if (picks[edit] == Side::Both && without[edit] == Side::Both) {
            conflict.edits.push_back(edit);
        }
    }
    // The uses of two declarations with one name could never be told apart again.
    conflict.mayKeepBoth = merged && (error->code != ProblemCode::DuplicateName ||
                                      error->place.element.kind == Element::Kind::State);
    describe(conflict, std::vector(picks.size(), true));
    m_conflicts.push_back(std::move(conflict));
}

void ChartMerge::describe(Conflict& conflict, const std::vector<bool>& isTroubled) const {
    std::stable_partition(conflict.edits.begin(), conflict.edits.end(),
                          [&](int edit) { return isTroubled[edit]; });
    for (const int index : conflict.edits) {
        const SideEdit& edit = m_plan.edits()[index];
        for (const Side side : {Side::Ours, Side::Theirs}) {
            if (!m_hasBase || (side == Side::Ours ? edit.isOurs : edit.isTheirs)) {
                (side == Side::Ours ? conflict.ours : conflict.theirs)
                    .push_back(wordsOfEdit(m_plan, edit, side, m_hasBase));
            }
            const Record* record = m_plan.record(side, edit.row);
            if (record && !record->place.element.id.empty() &&
                std::ranges::count(conflict.ids, record->place.element.id) == 0) {
                conflict.ids.push_back(record->place.element.id);
            }
        }
    }
}

std::vector<Side> ChartMerge::picksOfEdits(std::span<const Side> picks) const {
    std::vector<Side> sides(m_plan.edits().size(), Side::Both);
    for (std::size_t conflict = 0; conflict < picks.size(); ++conflict) {
        for (const int edit : m_conflicts[conflict].edits) {
            sides[edit] = picks[conflict];
        }
    }
    return sides;
}

Result<Chart> ChartMerge::result(std::span<const Side> picks) const {
    return m_clean ? *m_clean
                   : m_plan.chartFor(picksOfEdits(picks), std::ranges::count(picks, Side::Both) > 0);
}

Result<std::string> ChartMerge::text() const {
    std::vector<std::string> texts;
    for (const Side side : {Side::Base, Side::Ours, Side::Theirs}) {
        const Result<Chart> chart = result(std::vector(m_conflicts.size(), side));
        if (!chart) {
            return chart.error();
        }
        texts.push_back(writeChart(*chart));
        if (m_conflicts.empty()) {
            return texts.front();
        }
    }
    return withConflictMarkers({texts[0], texts[1], texts[2]});
}

} // namespace statewick::inline comparing
