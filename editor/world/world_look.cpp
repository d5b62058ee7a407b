#include "editor/world/world_look.h"

#include "editor/theme/theme.h"
#include "editor/theme/token_colours.h"
#include "editor/widgets/qt_strings.h"

#include <QPainter>
#include <QPainterPath>

#include <numbers>

namespace statewick {
namespace {

constexpr int tokenShapeCount = 6;

/// Within a circle of radius 1.
QPainterPath tokenShape(int shape) {
    QPainterPath path;
    if (shape == 0) {
        path.addEllipse(QPointF(), 0.94, 0.94);
    } else if (shape == 1) {
        path.addRoundedRect(-0.84, -0.84, 1.68, 1.68, 0.3, 0.3);
    } else {
        constexpr int cornersOfShapes[] = {4, 3, 6, 5};
        const int corners = cornersOfShapes[shape - 2];
        QPolygonF outline;
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / corners;
            outline << QPointF(std::sin(angle), -std::cos(angle));
        }
        path.addPolygon(corners == 3 ? QTransform::fromScale(1.12, 1.12).map(outline).translated(0, 0.22)
                                     : outline);
        path.closeSubpath();
    }
    return path;
}

/// Once the theme's are used up, they come again lighter, and then darker.
QColor colourOfNumber(std::size_t number) {
    const std::vector<QColor>& colours = tokenColours();
    const QColor& colour = colours[number % colours.size()];
    const std::size_t round = number / colours.size() % 3;
    return round == 0 ? colour : blended(colour, round == 1 ? Qt::white : Qt::black, 0.42);
}

} // namespace

void WorldLook::show(Census census) {
    const bool isSameCast =
        std::ranges::equal(census.kinds, m_census.kinds, {}, &Census::Kind::program, &Census::Kind::program);
    m_census = std::move(census);
    if (!isSameCast) {
        chooseColours();
    }
    seatCrowds();
}

std::vector<StateIndex> WorldLook::restingStatesOf(int kind) const {
    std::vector<StateIndex> states;
    if (const Program* program = m_census.kinds[kind].program.get()) {
        const Definition& definition = program->definition();
        for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
            const StateKind sort = definition.kindOf(state);
            const bool endsTheAgent = sort == StateKind::Final && definition.tree.parent(state) == rootState;
            if (definition.tree.isLeaf(state) && !isHistory(sort) && sort != StateKind::Choice &&
                !endsTheAgent) {
                states.push_back(state);
            }
        }
    }
    return states;
}

void WorldLook::chooseColours() {
    m_colours.clear();
    std::size_t used = 0;
    for (int kind = 0; kind < std::ssize(m_census.kinds); ++kind) {
        const Program* program = m_census.kinds[kind].program.get();
        std::vector<QColor>& colours =
            m_colours.emplace_back(program ? program->definition().tree.size() : 1);
        for (const StateIndex state : restingStatesOf(kind)) {
            colours[state] = colourOfNumber(used++);
            colours[rootState] = colours[rootState].isValid() ? colours[rootState] : colours[state];
        }
    }
}

void WorldLook::seatCrowds() {
    const auto keyOf = [](GridCell cell) { return std::int64_t{cell.y} * (bounds::gridSide + 1) + cell.x; };
    std::unordered_map<std::int64_t, int> crowds(m_census.members.size());
    std::vector<const int*> crowdOfMember;
    m_seats.clear();
    for (const Census::Member& member : m_census.members) {
        int& crowd = crowds[keyOf(member.cell.value_or(GridCell{-1, -1}))];
        m_seats.push_back({crowd++});
        crowdOfMember.push_back(&crowd);
    }
    for (std::size_t member = 0; member < m_seats.size(); ++member) {
        const std::int64_t key = keyOf(m_census.members[member].cell.value_or(GridCell{-1, -1}));
        m_seats[member].crowd = *crowdOfMember[member];
        m_seats[member].hasEmptyNeighbours = !crowds.contains(key - 1) && !crowds.contains(key + 1);
    }
}

QColor WorldLook::colourOf(int kind, StateIndex state) const {
    const QColor colour = kind < 0 ? QColor() : m_colours[kind][std::max(state, rootState)];
    return colour.isValid() ? colour : theme().mutedText;
}

QString WorldLook::stateNameOf(int kind, StateIndex state) const {
    return state == noState
               ? QString()
               : toQString(m_census.kinds[kind].program->definition().tree.shortestReference(state));
}

const QImage& WorldLook::tokenOf(int kind, StateIndex state, int diameter, qreal pixelRatio) const {
    constexpr std::size_t mostTokensKept = 2000;
    if (m_tokens.size() > mostTokensKept) {
        m_tokens.clear();
    }
    const QColor colour = colourOf(kind, state);
    const int shape = std::max(kind, 0) % tokenShapeCount;
    const int pixels = qRound(diameter * pixelRatio);
    QImage& token = m_tokens[{shape, colour.rgba(), pixels}];
    if (token.isNull()) {
        token = QImage(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
        token.fill(Qt::transparent);
        QPainter painter(&token);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(pixels / 2.0, pixels / 2.0);
        painter.scale(pixels / 2.0, pixels / 2.0);
        painter.fillPath(tokenShape(shape), colour);
    }
    token.setDevicePixelRatio(pixelRatio);
    return token;
}

QIcon WorldLook::iconOf(int kind, StateIndex state) const {
    constexpr int sharpOnAnyScreen = 36;
    const QPixmap token = QPixmap::fromImage(tokenOf(kind, state, sharpOnAnyScreen, 1));
    QIcon picture(token);
    // Else a selected row would tint it, and the colour is its meaning.
    picture.addPixmap(token, QIcon::Selected);
    return picture;
}

} // namespace statewick
