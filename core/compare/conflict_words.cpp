#include "core/compare/conflict_words.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compare/record_words.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

/// As `side` has it, or else as any version does.
std::string titleOnSide(const MergePlan& plan, int row, Side side = Side::Base) {
    for (const Side each : {side, Side::Base, Side::Ours}) {
        if (plan.record(each, row)) {
            return titleOfRow(plan.alignment(), static_cast<std::size_t>(each), row);
        }
    }
    return titleOfRow(plan.alignment(), static_cast<std::size_t>(Side::Theirs), row);
}

std::string wordsOfCell(const MergePlan& plan, int row, const std::string& cell, Side side) {
    const std::string text = textOfCell(plan.alignment(), static_cast<std::size_t>(side), row, cell);
    const std::string title = titleOfCell(plan.alignment(), row, cell);
    return text.empty() ? phrase("{} is empty", title) : phrase("{} is `{}`", title, text);
}

/// What it has that the version that it is set against has not.
std::string wordsOfRecord(const MergePlan& plan, int row, Side side, const Record& other) {
    const Record& own = *plan.record(side, row);
    std::vector<std::string> parts;
    if (own.parent != other.parent) {
        parts.push_back(
            phrase("it is in {}", titleOfParent(plan.alignment(), static_cast<std::size_t>(side), row)));
    }
    for (const Cell& cell : own.cells) {
        if (cell.name != "id" && std::ranges::count(other.cells, cell) == 0) {
            parts.push_back(wordsOfCell(plan, row, cell.name, side));
        }
    }
    for (const Cell& cell : other.cells) {
        if (cell.name != "id" && !own.cell(cell.name)) {
            parts.push_back(wordsOfCell(plan, row, cell.name, side));
        }
    }
    return join(parts, ", ");
}

std::string wordsOfOrder(const MergePlan& plan, const SideEdit& edit, Side side) {
    const auto version = static_cast<std::size_t>(side);
    const Alignment::List list{edit.row, edit.name};
    const Sequence own = plan.alignment().lists(version)[list];
    const Sequence other = alsoIn(plan.alignment().lists(side == Side::Ours ? 2 : 1)[list], own);
    const Sequence common = alsoIn(own, other);
    const auto [first, second] = std::ranges::mismatch(common, other);
    return first == common.end() ? phrase("Changes the order")
                                 : phrase("Puts {} before {}", titleOfRow(plan.alignment(), version, *first),
                                          titleOfRow(plan.alignment(), version, *second));
}

} // namespace

std::string titleOfConflict(const MergePlan& plan, const SideEdit& edit) {
    const std::string title = titleOnSide(plan, edit.row);
    if (!edit.clashes) {
        const Side side = edit.isOurs ? Side::Ours : Side::Theirs;
        for (const int row : plan.needsOf(edit, side)) {
            if (plan.record(Side::Base, row) && plan.presenceOf(row) >= 0) {
                return phrase("One side deleted {}, which the other needs for {}", titleOnSide(plan, row),
                              title);
            }
        }
        return phrase("Together, the moves would leave {} without a place", title);
    }
    switch (edit.kind) {
    case SideEdit::Kind::Presence:
        return plan.record(Side::Base, edit.row)
                   ? phrase("One side deleted {}, and the other changed it", title)
                   : phrase("Both sides added {}, in different ways", title);
    case SideEdit::Kind::Cell:
        return phrase("Both sides changed {} of {}", titleOfCell(plan.alignment(), edit.row, edit.name),
                      title);
    case SideEdit::Kind::Parent:
        return phrase("Both sides moved {}", title);
    case SideEdit::Kind::Order:
        break;
    }
    return edit.name == "states" ? phrase("Both sides changed the order of the states in {}", title)
                                 : phrase("Both sides changed the priority of the same transitions");
}

std::string titleOfDifference(const MergePlan& plan, const SideEdit& edit) {
    const std::string title = titleOnSide(plan, edit.row);
    return edit.kind == SideEdit::Kind::Presence ? phrase("Only one side has {}", title)
           : edit.kind == SideEdit::Kind::Cell
               ? phrase("The sides differ in {} of {}", titleOfCell(plan.alignment(), edit.row, edit.name),
                        title)
               : phrase("The sides differ in {}", title);
}

std::string wordsOfEdit(const MergePlan& plan, const SideEdit& edit, Side side, bool hasBase) {
    const std::string title =
        titleOnSide(plan, edit.row, edit.kind == SideEdit::Kind::Presence ? side : Side::Base);
    switch (edit.kind) {
    case SideEdit::Kind::Cell:
        return phrase("In {}, {}", title, wordsOfCell(plan, edit.row, edit.name, side));
    case SideEdit::Kind::Parent:
        return phrase("Puts {} in {}", title,
                      titleOfParent(plan.alignment(), static_cast<std::size_t>(side), edit.row));
    case SideEdit::Kind::Order:
        return wordsOfOrder(plan, edit, side);
    case SideEdit::Kind::Presence:
        break;
    }
    if (!hasBase) {
        return plan.record(side, edit.row) ? phrase("Has {}", title) : phrase("Lacks {}", title);
    }
    if (!plan.record(side, edit.row)) {
        return phrase("Deletes {}", title);
    }
    if (const Record* base = plan.record(Side::Base, edit.row)) {
        return phrase("Keeps {}, and {}", titleOnSide(plan, edit.row),
                      wordsOfRecord(plan, edit.row, side, *base));
    }
    const Record* rival = plan.record(side == Side::Ours ? Side::Theirs : Side::Ours, edit.row);
    return rival && edit.clashes
               ? phrase("Adds {}, and {}", title, wordsOfRecord(plan, edit.row, side, *rival))
               : phrase("Adds {}", title);
}

} // namespace statewick::inline comparing
