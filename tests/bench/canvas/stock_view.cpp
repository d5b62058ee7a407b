#include "editor/painting/painting.h"
#include "tests/bench/canvas/canvas_bench.h"

#include <QGraphicsSimpleTextItem>

namespace statewick::bench {
namespace {

void addBox(QGraphicsScene& scene, const Rect& box, const TextBlock& text) {
    scene.addRect(toQt(box), QPen(Qt::gray), Qt::white);
    for (const TextRun& run : text.runs) {
        scene.addSimpleText(QString::fromStdString(run.text), canvasFont(run.style))
            ->setPos(toQt(box.corner() + run.box.corner()));
    }
}

} // namespace

std::unique_ptr<QGraphicsView> stockViewOf(const Drawing& drawing) {
    auto view = std::make_unique<QGraphicsView>();
    auto* scene = new QGraphicsScene(view.get());
    for (const StateShape& state : drawing.states) {
        addBox(*scene, state.box, state.text);
    }
    for (const TransitionShape& transition : drawing.transitions) {
        for (const LineShape& line : transition.lines) {
            scene->addPath(roundedPath(line, 0, everywhere, {}), QPen(Qt::gray));
        }
        addBox(*scene, transition.labels.front().box, transition.labels.front().text);
    }
    view->setScene(scene);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFrameShape(QFrame::NoFrame);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->resize(benchViewport);
    return view;
}

} // namespace statewick::bench
