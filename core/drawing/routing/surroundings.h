#pragma once

#include "core/drawing/rect_index.h"
#include "core/drawing/routing/edge_route.h"
#include "core/drawing/routing/route_request.h"

#include <array>
#include <utility>

namespace statewick::inline drawings {

/// Whether the labels that can still move are in the way, or only better avoided.
enum class Labels : std::uint8_t { Yield, Stand };

/// Where a label may go: inside `bounds`, and over none of `taken`. It had better not cover `yielding`.
struct LabelRoom {
    Rect bounds = everywhere;
    std::vector<Rect> taken = {};
    std::vector<Rect> yielding = {};
};

/// Adds the tolls and lanes of a box that lines go round, and prefer to keep `margin` from.
void addObstacle(RouteRequest& request, const Rect& box, int margin);
/// The same for a piece of line that others do not run along, and better not cross.
void addLine(RouteRequest& request, const Rect& segment, int costOfCrossing);

/// A hop that touched a junction would read as a join.
void keepClearOfJunction(RouteRequest& request, Point point);

inline constexpr int labelMargin = 8;
inline constexpr int costOfYieldingLabel = 400;

/// What the lines in one area of a drawing have to go round: its cards, labels and notes, and each other.
class Surroundings {
public:
    /// Collects the cards and notes in `area`.
    Surroundings(const StateTree& tree, const Drawing& drawing, const Rect& area);

    /// A measure of the time that it has taken since the last call, as RouteGrid::work().
    int takeWork() { return std::exchange(m_work, 0); }
    const Rect& area() const { return m_area; }
    /// Replaces what the transition had.
    void add(int transition, const EdgeRoute& route, bool canMove);
    void remove(int transition);

    /// Adds what lies in the request's window, for a line in `home` to `ends`. False if that is too much.
    bool describe(RouteRequest& request, StateIndex home, std::array<StateIndex, 2> ends, Labels labels,
                  int costOfCrossing) const;
    LabelRoom roomIn(StateIndex home, const Rect& window, Labels labels) const;
    /// The part of a state that its children lie in. For the page, everywhere.
    Rect insideOf(StateIndex home) const;

    /// The transitions with loose labels that any part of `route` is too close to, each once.
    std::vector<int> labelsUnder(const EdgeRoute& route) const;

    // These three ignore `transition` itself.
    /// A transition for each time that `route` crosses one.
    std::vector<int> crossedBy(int transition, const EdgeRoute& route) const;
    std::vector<Point> crossingsOf(int transition, const EdgeRoute& route) const;
    /// The transitions whose labels or lines are too close to a label in `area`, each once.
    std::vector<int> coveredBy(int transition, const Rect& area) const;

private:
    struct Part {
        enum class Kind : std::uint8_t { Card, Mark, Note, FixedLabel, LooseLabel, Line, Junction };

        Kind kind;
        /// The state or the transition.
        int owner;
        /// The state that it lies directly in.
        StateIndex level;
        /// A transition's parts are not taken out of the index, but outdated.
        int version = 0;
    };

    void addPart(const Rect& box, const Part& part);
    template <class Visit>
    void forPartsIn(const Rect& area, Visit visit) const;
    template <class Visit>
    void forCrossingsOf(int transition, const EdgeRoute& route, Visit visit) const;

    const StateTree& m_tree;
    const Drawing& m_drawing;
    Rect m_area;
    RectIndex m_boxes;
    std::vector<Part> m_parts;
    std::unordered_map<int, int> m_versions;
    mutable int m_work = 0;
};

} // namespace statewick::inline drawings
