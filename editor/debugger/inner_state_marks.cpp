#include "editor/debugger/inner_state_marks.h"

#include "editor/canvas/canvas.h"
#include "editor/painting/chart_scene.h"
#include "editor/painting/painting.h"
#include "editor/painting/shape_painters.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QStyleOptionGraphicsItem>

namespace statewick {
namespace {

std::unordered_map<Id, QString> activeLeavesByParent(const Machine& machine) {
    constexpr std::ptrdiff_t mostNamed = 6;
    const Definition& definition = machine.program().definition();
    const std::vector<StateIndex> leaves = machine.activeLeaves();
    std::unordered_map<Id, QString> texts;
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        if (!machine.isActive(state) || definition.tree.isLeaf(state)) {
            continue;
        }
        QStringList names;
        for (auto leaf = std::ranges::lower_bound(leaves, state);
             leaf != leaves.end() && definition.tree.isInside(*leaf, state) && names.size() <= mostNamed;
             ++leaf) {
            names.append(names.size() < mostNamed ? toQString(definition.tree.name(*leaf)) : "…");
        }
        texts.emplace(definition.states[state].id, names.join(", "));
    }
    return texts;
}

/// Under the card; or moved aside or above it, if it would hide where a line meets the card.
QRectF placeOfTag(const Drawing& drawing, const QRectF& card, QSizeF size) {
    const auto hiddenBy = [&](const QRectF& tag) {
        const Rect area = toRect(tag).grown(4);
        int count = 0;
        for (const int transition : drawing.transitionsIn(area)) {
            for (const LineShape& line : drawing.transitions[transition].lines) {
                count += area.contains(line.points.back()) ? 2 : int{area.contains(line.points.front())};
            }
        }
        return count;
    };
    const double out = paintOverhang - 2;
    std::vector<QRectF> places;
    for (const double top : {card.bottom() - 4, card.top() + 4 - size.height()}) {
        for (const double left :
             {card.center().x() - size.width() / 2, card.right() + out - size.width(), card.left() - out}) {
            places.emplace_back(QPointF(left, top), size);
        }
    }
    return std::ranges::min(places, {}, hiddenBy);
}

/// It stays within `paintOverhang` of the card, which is what the canvas paints again when a card changes.
void paintInnerStateTag(QPainter& painter, const Drawing& drawing, const QRectF& card, const QString& whole) {
    constexpr double height = 18;
    constexpr double padding = 7;
    const QFontMetricsF metrics(painter.font());
    const QString text =
        metrics.elidedText(whole, Qt::ElideRight, card.width() + 2 * (paintOverhang - 2 - padding));
    const double width = metrics.horizontalAdvance(text) + 2 * padding;
    const QRectF tag = placeOfTag(drawing, card, {width, height});
    painter.setPen(QPen(theme().canvas, 1.5));
    painter.setBrush(theme().success);
    painter.drawRoundedRect(tag, height / 2, height / 2);
    painter.setPen(theme().onAccent);
    painter.drawText(tag, Qt::AlignCenter | Qt::TextSingleLine, text);
}

} // namespace

InnerStateMarks::InnerStateMarks(Canvas& canvas) : m_canvas(canvas) {
    setFlag(ItemUsesExtendedStyleOption);
    setAcceptedMouseButtons(Qt::NoButton);
    // Under the sketch of a gesture.
    setZValue(-1);
    setVisible(false);
    canvas.scene()->addItem(this);
}

void InnerStateMarks::follow(const Machine* machine) {
    std::unordered_map<Id, QString> texts = machine ? activeLeavesByParent(*machine) : decltype(m_texts)();
    m_texts.swap(texts);
    setVisible(machine != nullptr);
    // A card that lights up or goes out is painted again anyway.
    for (const auto& [state, before] : texts) {
        if (const QString now = textOn(state); !now.isEmpty() && now != before) {
            const QRectF extent = m_canvas.chartScene().extentOf(state);
            m_canvas.viewport()->update(m_canvas.mapFromScene(extent).boundingRect());
        }
    }
}

QString InnerStateMarks::textOn(const Id& state) const {
    const auto found = m_texts.find(state);
    const StateShape* shape = found == m_texts.end() ? nullptr : m_canvas.chartScene().stateShape(state);
    return shape && !shape->isContainer && !shape->isHidden ? found->second : QString();
}

QRectF InnerStateMarks::boundingRect() const {
    // Any chart fits, and a view can still count it in pixels.
    constexpr double reach = 3e7;
    return {-reach, -reach, 2 * reach, 2 * reach};
}

void InnerStateMarks::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) {
    // From further away no card has its name either.
    constexpr double leastZoom = 0.2;
    if (painter->worldTransform().m11() < leastZoom) {
        return;
    }
    QFont font = canvasFont(TextStyle::Trigger);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter->setFont(font);
    painter->setRenderHint(QPainter::Antialiasing);
    const ChartScene& scene = m_canvas.chartScene();
    for (const auto& [state, text] : m_texts) {
        if (!textOn(state).isEmpty() && scene.extentOf(state).intersects(option->exposedRect)) {
            paintInnerStateTag(*painter, scene.shown(), scene.boxOf(state), text);
        }
    }
}

} // namespace statewick
