#pragma once

#include "core/compare/merge_plan.h"

namespace statewick::inline comparing {

/// Changes of which a person has to pick one side's.
struct Conflict {
    /// Where and what, as a sentence.
    std::string title;
    /// What picking each side gives, a line for each change.
    std::vector<std::string> ours = {};
    std::vector<std::string> theirs = {};
    /// The states, transitions and notes that it is about.
    std::vector<Id> ids = {};
    /// Whether the changes of both sides can be kept, for the user to mend.
    bool mayKeepBoth = false;
    std::vector<int> edits = {};
};

/// A three-way merge of a chart, by id and by key.
class ChartMerge {
public:
    /// `path` is where the chart belongs, so that its modules are found. Without a base nobody can tell an
    /// addition from a deletion, so every difference is a conflict.
    ChartMerge(const std::optional<Chart>& base, const Chart& ours, const Chart& theirs, std::string path);

    const std::vector<Conflict>& conflicts() const { return m_conflicts; }
    /// `picks` has a side for each conflict.
    Result<Chart> result(std::span<const Side> picks = {}) const;
    /// The saved form. Each conflict stands between git's markers, with both sides and the base.
    Result<std::string> text() const;

private:
    std::vector<Side> picksOfEdits(std::span<const Side> picks) const;
    std::vector<bool> findTroubledEdits() const;
    void groupConflicts(const std::vector<bool>& isTroubled);
    void findNewErrors();
    void describe(Conflict& conflict, const std::vector<bool>& isTroubled) const;

    bool m_hasBase;
    MergePlan m_plan;
    std::string m_path;
    std::vector<Conflict> m_conflicts;
    /// Kept from the check for new errors, if there is no conflict.
    std::optional<Chart> m_clean;
};

} // namespace statewick::inline comparing
