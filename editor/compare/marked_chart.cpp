#include "editor/compare/marked_chart.h"

#include "core/layout/auto_layout.h"
#include "editor/canvas/canvas.h"
#include "editor/gestures/workbench.h"
#include "editor/painting/chart_scene.h"
#include "editor/theme/theme.h"
#include "editor/widgets/long_work.h"

#include <QApplication>
#include <QGraphicsItem>
#include <QMouseEvent>
#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace statewick {
namespace {

using ChangeMark = MarkedChart::Mark;

const char* colourOfMark(ChangeMark mark) {
    return std::array{"green", "red", "orange", "purple"}[static_cast<std::size_t>(mark)];
}

/// A plus, a minus, a dot or a stroke, so that colour is not the only cue.
void paintSign(QPainter& painter, QPointF centre, ChangeMark mark) {
    constexpr double radius = 9;
    constexpr double arm = 4;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().canvas, 1.5));
    painter.setBrush(colourNamed(colourOfMark(mark)));
    painter.drawEllipse(centre, radius, radius);
    painter.setPen(QPen(theme().onAccent, mark == ChangeMark::Changed ? 6 : 2, Qt::SolidLine, Qt::RoundCap));
    if (mark == ChangeMark::Changed) {
        painter.drawPoint(centre);
    } else if (mark == ChangeMark::Disputed) {
        painter.drawLine(centre - QPointF(0, arm), centre + QPointF(0, 1));
        painter.drawPoint(centre + QPointF(0, arm + 0.5));
    } else {
        painter.drawLine(centre - QPointF(arm, 0), centre + QPointF(arm, 0));
    }
    if (mark == ChangeMark::Added) {
        painter.drawLine(centre - QPointF(0, arm), centre + QPointF(0, arm));
    }
}

class SignLayer : public QGraphicsItem {
public:
    SignLayer(const ChartScene& scene, const MarkedChart::Marks& marks) : m_scene(scene), m_marks(marks) {
        setFlag(ItemUsesExtendedStyleOption);
        setAcceptedMouseButtons(Qt::NoButton);
    }

    QRectF boundingRect() const override {
        constexpr double reach = 3e7;
        return {-reach, -reach, 2 * reach, 2 * reach};
    }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) override {
        constexpr double margin = 14;
        for (const auto& [id, mark] : m_marks) {
            const StateShape* state = m_scene.stateShape(id);
            const QRectF box = m_scene.boxOf(id);
            if (!box.isNull() && !(state && state->isHidden) &&
                box.adjusted(-margin, -margin, margin, margin).intersects(option->exposedRect)) {
                paintSign(*painter, box.topRight() + QPointF(-1, -2), mark);
            }
        }
    }

private:
    const ChartScene& m_scene;
    const MarkedChart::Marks& m_marks;
};

/// The designer's own colours would be taken for marks, and a collapsed state would hide them.
Chart colouredBy(Chart chart, const MarkedChart::Marks& marks) {
    for (const Id& id : chart.layout.ids()) {
        Placement placement = *chart.layout.find(id);
        placement.colour.clear();
        placement.isCollapsed = placement.hidesCode = false;
        chart.layout.set(id, std::move(placement));
    }
    for (const auto& [id, mark] : marks) {
        Placement placement = chart.layout.find(id) ? *chart.layout.find(id) : Placement();
        placement.colour = colourOfMark(mark);
        chart.layout.set(id, std::move(placement));
    }
    return chart;
}

} // namespace

struct MarkedChart::Shown {
    explicit Shown(ChartFile file) : document(std::move(file)), canvas(document) {}

    ChartDocument document;
    Canvas canvas;
};

MarkedChart::MarkedChart(const QString& name) {
    setObjectName(name);
    setMinimumSize(240, 160);
}

MarkedChart::~MarkedChart() = default;

Canvas* MarkedChart::canvas() const {
    return m_shown ? &m_shown->canvas : nullptr;
}

void MarkedChart::show(Chart chart, const std::string& path, Marks marks) {
    const std::optional<Chart> placed = resultOfWork(
        *this, tr("Drawing…"), [chart = colouredBy(std::move(chart), marks)](WorkProgress& progress) {
            return withMissingPlaced(chart, &progress);
        });
    if (!placed) {
        return;
    }
    m_marks = std::move(marks);
    m_shown = std::make_unique<Shown>(ChartFile{*placed, path});
    Canvas& shown = m_shown->canvas;
    shown.bench().isOnlyShown = true;
    shown.setAccessibleName(objectName());
    shown.scene()->addItem(new SignLayer(shown.chartScene(), m_marks));
    shown.viewport()->installEventFilter(this);
    setCurrentIndex(addWidget(&shown));
}

void MarkedChart::reveal(const Id& id) {
    if (m_shown) {
        const ChartIndex& index = m_shown->document.index();
        const Element element = index.findTransition(id) ? Element::transition(id)
                                : index.findState(id)    ? Element::state(id)
                                                         : Element::note(id);
        m_shown->document.select(id.empty() ? std::vector<Element>() : std::vector{element});
        m_shown->canvas.reveal(element);
    }
}

QRectF MarkedChart::extentOf(const std::vector<Id>& ids) const {
    QRectF area;
    for (const Id& id : ids) {
        area |= m_shown ? m_shown->canvas.chartScene().extentOf(id) : QRectF();
    }
    return area;
}

void MarkedChart::frame(const QRectF& area) {
    constexpr double surroundings = 110;
    if (m_shown && !area.isEmpty()) {
        m_shown->canvas.bench().camera.frame(
            area.adjusted(-surroundings, -surroundings / 2, surroundings, surroundings / 2));
    }
}

QIcon MarkedChart::iconOf(Mark mark) {
    constexpr int size = 20;
    constexpr int sharpness = 3;
    QPixmap pixmap(size * sharpness, size * sharpness);
    pixmap.setDevicePixelRatio(sharpness);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paintSign(painter, QPointF(size, size) / 2, mark);
    painter.end();
    QIcon sign(pixmap);
    sign.addPixmap(pixmap, QIcon::Selected);
    return sign;
}

bool MarkedChart::eventFilter(QObject* watched, QEvent* event) {
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        mouse && event->type() == QEvent::MouseButtonPress) {
        m_pressed = mouse->pos();
    } else if (mouse && event->type() == QEvent::MouseButtonRelease &&
               (mouse->pos() - m_pressed).manhattanLength() < QApplication::startDragDistance()) {
        // Later, since the canvas deselects on a click.
        QMetaObject::invokeMethod(
            this,
            [this, id = canvas()->bench().hitAt(canvas()->mapToScene(mouse->pos())).id] { emit clicked(id); },
            Qt::QueuedConnection);
    }
    return QStackedWidget::eventFilter(watched, event);
}

} // namespace statewick
