#pragma once

#include "core/drawing/routing/route_request.h"

#include <array>

namespace statewick::inline drawings {

/// Finds the cheapest routes of a request. It sweeps the rows and columns of a grid, which gives the cost
/// from the start to every point, and from every point to the end. Together they give the best route along
/// any one row or column, so a caller that cannot use the cheapest has many unlike it to choose from.
class RouteGrid {
public:
    explicit RouteGrid(const RouteRequest& request);

    Route cheapest();
    /// Offers routes in order of cost, for as long as `wantsMore` returns true.
    void offerRoutes(const std::function<bool(const Route&)>& wantsMore);
    /// A measure of the time taken so far.
    int work() const { return m_work; }

private:
    /// By Heading and then by node: the least cost of arriving there that way.
    using Field = std::array<std::vector<int>, 4>;

    /// The coordinates on one axis at which a route may turn.
    class Axis {
    public:
        Axis(int first, int last, const std::vector<int>& needed, const std::vector<int>& wished);
        int size() const { return static_cast<int>(m_values.size()); }
        int operator[](int index) const { return m_values[index]; }
        int firstFrom(int value) const {
            return m_firstFrom[std::clamp<int>(value - m_values.front(), 0, std::ssize(m_firstFrom) - 1)];
        }

    private:
        std::vector<int> m_values;
        std::vector<int> m_firstFrom;
    };

    struct Arrival {
        int cost = blockedCost;
        int node = 0;
        Heading heading = Heading::Right;
    };

    void charge(const Toll& toll);
    Point pointOf(int node) const {
        return {m_columns[node % m_columns.size()], m_rows[node / m_columns.size()]};
    }
    /// -1 at the border.
    int neighbour(int node, Heading heading) const;
    int stepCost(int node, int next, Heading heading) const {
        return (isHorizontal(heading) ? m_level : m_upright)[std::min(node, next)];
    }
    template <class Visit>
    void forNodesOf(const std::vector<Gate>& gates, Visit visit) const;
    Field spread(const std::vector<Gate>& from, const std::vector<Gate>& to);
    bool sweepRows(Field& field) const;
    bool sweepColumns(Field& field) const;
    Arrival cheapestArrival(const Field& field, const std::vector<Gate>& gates) const;
    /// The bends on the way back from a node, and then the gate.
    std::vector<Point> traceBack(const Field& field, int node, Heading heading) const;

    const RouteRequest& m_request;
    Axis m_columns;
    Axis m_rows;
    /// By node: the cost of the step to the right, of the step down, and of turning there.
    std::vector<int> m_level;
    std::vector<int> m_upright;
    std::vector<int> m_turn;
    int m_work = 0;
};

/// What a RouteGrid would charge for a route, apart from its gates.
int costOfRoute(const std::vector<Point>& points, const std::vector<Toll>& tolls);

} // namespace statewick::inline drawings
