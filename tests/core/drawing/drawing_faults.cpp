#include "tests/core/drawing/drawing_faults.h"

#include "core/drawing/crossings.h"
#include "core/drawing/rect_index.h"
#include "tests/support/charts.h"

#include <fmt/format.h>

#include <random>
#include <set>

namespace statewick::test {
namespace {

bool liesOnBorder(const Rect& box, Point point) {
    return box.contains(point) && !box.grown(-1).contains(point);
}

void addLineFaults(const ChartIndex& index, const Drawing& drawing, const TransitionShape& transition,
                   std::vector<std::string>& faults) {
    for (const LineShape& line : transition.lines) {
        const Point atLabel = line.isArrow ? line.points.front() : line.points.back();
        const Point atState = line.isArrow ? line.points.back() : line.points.front();
        if (!liesOnBorder(transition.labels.front().box, atLabel) ||
            (!line.state.empty() && !liesOnBorder(drawing.states[index.indexOf(line.state)].box, atState))) {
            faults.push_back("a loose line of " + transition.id);
        }
        for (std::size_t end = 1; end < line.points.size(); ++end) {
            if (const Point step = line.points[end] - line.points[end - 1]; step.x != 0 && step.y != 0) {
                faults.push_back("a slanting line of " + transition.id);
            }
        }
    }
}

std::string generatedStates(std::minstd_rand& random, int& next, int end, bool isFlat) {
    std::string states;
    while (next < end) {
        states += fmt::format("{}{{`name`: `S{}`", states.empty() ? "" : ", ", next++);
        const unsigned choice = random() % 12;
        if (choice < 3 && !isFlat && next < end) {
            const int last = std::min<int>(end, next + 1 + random() % 9);
            states += fmt::format(", {}`states`: [{}]", choice == 0 ? "`kind`: `parallel`, " : "",
                                  generatedStates(random, next, last, isFlat));
        } else if (choice < 5) {
            states += ", `entry`: `play('clip'); hp = clamp(hp + 1, 0, 10)`";
        } else if (choice < 7) {
            states += choice == 5 ? ", `kind`: `final`" : ", `kind`: `choice`";
        }
        states += '}';
    }
    return states;
}

} // namespace

std::vector<std::string> faultsOf(const ChartIndex& index, const Drawing& drawing) {
    const StateTree& tree = index.tree();
    std::vector<std::string> faults;
    std::vector<RectIndex> levels(tree.size());
    const auto place = [&](StateIndex level, const Rect& box, const std::string& name) {
        Rect room = drawing.states[level].box;
        room.top += drawing.states[level].header.height;
        // A page has no border.
        room = level == drawing.page ? drawing.bounds : room;
        if (!room.contains(box) || !drawing.bounds.contains(box)) {
            faults.push_back(name + " sticks out");
        }
        if (!levels[level].isFree(box)) {
            faults.push_back(name + " overlaps");
        }
        levels[level].add(box);
    };
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        if (!drawing.states[state].isHidden) {
            place(tree.parent(state), drawing.states[state].box, tree.name(state));
        }
    }
    for (const NoteShape& note : drawing.notes) {
        place(note.home, note.box, note.id);
    }
    for (std::size_t position = 0; position < drawing.transitions.size(); ++position) {
        const TransitionShape& transition = drawing.transitions[position];
        if (transition.isHidden) {
            continue;
        }
        if (!transition.isRows) {
            place(drawing.connections[position].home, transition.labelArea(), transition.id);
        }
        for (const LabelShape& row : transition.labels) {
            if (transition.isRows && !drawing.states[index.indexOf(row.card)].box.contains(row.box)) {
                faults.push_back("a row of " + transition.id + " sticks out");
            }
        }
        addLineFaults(index, drawing, transition, faults);
    }
    return faults;
}

std::vector<std::string> crossingsOf(const ChartIndex& index, const Drawing& drawing) {
    const StateTree& tree = index.tree();
    std::vector<std::string> crossings;
    const auto check = [&](const Rect& segment, std::size_t position) {
        const Connection& connection = drawing.connections[position];
        const Id& id = drawing.transitions[position].id;
        for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
            const auto isHeld = [&](StateIndex end) { return tree.isInside(end, state); };
            const bool holdsAnEnd = std::ranges::any_of(connection.sources, isHeld) ||
                                    std::ranges::any_of(connection.targets, isHeld) ||
                                    tree.isAtOrInside(connection.home, state);
            if (!holdsAnEnd && !drawing.states[state].isHidden &&
                drawing.states[state].box.overlaps(segment)) {
                crossings.push_back(id + " crosses " + tree.name(state));
            }
        }
        for (const TransitionShape& other : drawing.transitions) {
            if (!other.isHidden && other.labels.front().box.overlaps(segment)) {
                crossings.push_back(id + " crosses the label of " + other.id);
            }
        }
    };
    for (std::size_t position = 0; position < drawing.transitions.size(); ++position) {
        for (const LineShape& line : drawing.transitions[position].lines) {
            for (std::size_t end = 1; end < line.points.size(); ++end) {
                check(Rect::between(line.points[end - 1], line.points[end]), position);
            }
        }
    }
    return crossings;
}

std::vector<std::string> sharedStretchesOf(const Drawing& drawing) {
    std::vector<std::string> shared;
    RectIndex earlier;
    for (const TransitionShape& transition : drawing.transitions) {
        std::vector<Rect> own;
        for (const LineShape& line : transition.lines) {
            std::ranges::copy(segmentsOf(line.points), std::back_inserter(own));
        }
        for (const Rect& piece : own) {
            for (const int other : earlier.overlapping(piece.grown(3))) {
                if ((earlier[other].width() == 0) == (piece.width() == 0)) {
                    shared.push_back(transition.id + " runs along another line");
                }
            }
        }
        std::ranges::for_each(own, [&](const Rect& piece) { earlier.add(piece); });
    }
    return shared;
}

LineTotals totalsOf(const Drawing& drawing) {
    LineTotals totals{static_cast<int>(crossingsIn(drawing, everywhere).size())};
    for (const TransitionShape& transition : drawing.transitions) {
        std::set<Point> bends;
        std::set<Point> pixels;
        for (const LineShape& line : transition.lines) {
            bends.insert(line.points.begin() + 1, line.points.end() - 1);
            for (const Rect& piece : segmentsOf(line.points)) {
                for (int step = 0; step < piece.width() + piece.height(); ++step) {
                    pixels.insert(piece.nearestTo(piece.corner() + Point{step, step}));
                }
            }
        }
        totals.bends += static_cast<int>(bends.size());
        totals.length += static_cast<int>(pixels.size());
    }
    return totals;
}

Chart generatedChart(unsigned seed, int stateCount, int transitionCount, bool isFlat) {
    std::minstd_rand random(seed * 7919);
    int next = 0;
    const std::string states = generatedStates(random, next, stateCount, isFlat);
    std::string transitions;
    for (int count = 0; count < transitionCount; ++count) {
        const unsigned source = random() % stateCount;
        const unsigned reach = random() % 10 == 0 ? stateCount : 5;
        const unsigned target = (source + random() % reach) % stateCount;
        const unsigned third = (source + 1 + random() % 5) % stateCount;
        const std::string ends[] = {fmt::format("`from`: [`S{}`, `S{}`], `to`: `S{}`", source, third, target),
                                    fmt::format("`from`: `S{}`, `to`: [`S{}`, `S{}`]", source, target, third),
                                    fmt::format("`from`: `S{}/*`, `to`: `S{}`", source, target),
                                    fmt::format("`from`: `S{}`, `pop`: true", source),
                                    fmt::format("`from`: `S{}`, `do`: `hp -= 1`", source),
                                    fmt::format("`from`: `S{}`, `to`: `S{}`", source, target)};
        const std::string& chosen = ends[std::min<std::size_t>(random() % 16, std::size(ends) - 1)];
        const char* guard = random() % 4 == 0 ? ", `if`: `hp > 3 and not fleeing`" : "";
        transitions +=
            fmt::format("{}{{{}, `on`: `event{}`{}}}", count > 0 ? ", " : "", chosen, random() % 4, guard);
    }
    return chartOf("`states`: [" + states + "], `transitions`: [" + transitions + "]");
}

} // namespace statewick::test
