#include "core/drawing/routing/route_memo.h"

namespace statewick::inline drawings {
namespace {

/// 64 bits, so that two requests do not share one by chance.
class Fingerprint {
public:
    explicit Fingerprint(const RouteRequest& request) {
        add(request.window);
        for (const std::vector<Port>* ports : {&request.starts, &request.ends}) {
            add(ports->size());
            for (const Port& port : *ports) {
                add(Rect{port.point.x, port.point.y, static_cast<int>(port.heading), port.cost});
            }
        }
        for (const std::vector<Rect>* lines : {&request.lines, &request.trunks}) {
            add(lines->size());
            for (const Rect& line : *lines) {
                add(line);
            }
        }
        for (const Obstacle& obstacle : request.obstacles) {
            add(obstacle.box);
            add(obstacle.margin);
        }
    }

    std::uint64_t value() const { return m_value; }

private:
    void add(std::uint64_t number) {
        m_value = (m_value ^ number) * 0x9E37'79B9'7F4A'7C15;
        m_value ^= m_value >> 29;
    }
    void add(const Rect& rect) {
        for (const int side : {rect.left, rect.top, rect.right, rect.bottom}) {
            add(side);
        }
    }

    std::uint64_t m_value = 1;
};

} // namespace

const Route& RouteMemo::find(const RouteRequest& request) {
    const std::uint64_t key = Fingerprint(request).value();
    m_latest.insert(m_earlier.extract(key));
    const auto [entry, isNew] = m_latest.try_emplace(key);
    if (isNew) {
        entry->second = findRoute(request);
    }
    return entry->second;
}

} // namespace statewick::inline drawings
