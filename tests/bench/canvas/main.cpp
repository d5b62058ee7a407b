#include "app/desktop/main_window.h"
#include "core/chart/chart_writer.h"
#include "core/files/write_file.h"
#include "core/layout/auto_layout.h"
#include "editor/canvas/canvas.h"
#include "editor/gestures/workbench.h"
#include "editor/painting/painting.h"
#include "editor/theme/theme.h"
#include "tests/bench/canvas/canvas_bench.h"
#include "tests/editor/support/input.h"
#include "tests/editor/support/on_canvas.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

#include <fmt/format.h>

namespace statewick::bench {
namespace {

constexpr int framesPerRow = 30;

void report(std::string_view what, double figure, std::string_view unit = "ms") {
    fmt::print("{:46} {:8.1f} {}\n", what, figure, unit);
}

void report(std::string_view what, FrameTimes times) {
    fmt::print("{:46} {:8.1f} ms, worst {:.1f}\n", what, times.median, times.worst);
}

/// The real window, with all its panels, driven by input events.
class CanvasBench {
public:
    CanvasBench(const QString& path, int stateCount) : m_stateCount(stateCount) {
        m_window.newChart();
        test::showAndActivate(&m_window);
        m_window.resize(m_window.size() + benchViewport - canvas().viewport()->size());
        QTest::qWait(100);
        FreezeWatch freezes;
        const auto open = [&](int) { m_window.openFile(path); };
        const double opening = timeFrames(m_window, 1, open).median;
        report("open, to the first frame", opening);
        report("open, to the last edge routed and checked", opening + millisecondsOf([this] { settle(); }));
        report("longest freeze while it opens", freezes.takeLongest());
        m_window.resize(m_window.size() + benchViewport - canvas().viewport()->size());
        QTest::qWait(100);
        if (viewport().size() != benchViewport || std::ssize(bench().drawing().states) != stateCount + 1) {
            qFatal("The canvas does not show the chart at the size of the benchmark");
        }
    }

    /// Returns the time of a whole frame when fitted.
    double measureFrames() {
        canvas().fitAll();
        const double fitted = bench().camera.zoom();
        const double wholeFrame = measureAt("fitted");
        for (const double zoom :
             {0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.36, 0.45, 0.55, 0.7, 0.85, 1.0, 2.0, 4.0}) {
            if (zoom > fitted) {
                zoomOnMiddle(zoom);
                measureAt(fmt::format("{:.0f}%", 100 * zoom));
            }
        }
        return wholeFrame;
    }

    void measureTyping() {
        zoomOnMiddle(1);
        bench().document.select({Element::state(middleState())});
        canvas().setFocus();
        const auto rename = [&](int frame) {
            test::pressKey(&canvas(), Qt::Key_F2);
            test::typeText(&canvas(), QString(QChar('A' + frame)));
            test::pressKey(&canvas(), Qt::Key_Return);
        };
        report("rename a state, to the next frame", timeFrames(viewport(), 9, rename));
        test::pressKey(&canvas(), Qt::Key_F2);
        report("a key typed while the check runs",
               timeFrames(*QApplication::focusWidget(), 9, [&](int) { test::typeText(&canvas(), "x"); }));
        test::pressKey(&canvas(), Qt::Key_Escape);
        settle();
    }

    /// Long work may go on under a progress dialog, but must not freeze the window.
    void measureFreezes() {
        FreezeWatch freezes;
        const auto watch = [&](std::string_view edit, std::initializer_list<QKeyCombination> keys) {
            const Chart before = bench().document.chart();
            for (const QKeyCombination key : keys) {
                test::pressKey(&canvas(), key.key(), key.keyboardModifiers());
                QTest::qWait(20);
            }
            if (bench().document.chart() == before) {
                qFatal("An edit changed nothing, so its time means nothing");
            }
            report(fmt::format("longest freeze: {}", edit), freezes.takeLongest());
        };
        watch("rename", {Qt::Key_F2, Qt::Key_Z, Qt::Key_Return});
        watch("move", {Qt::Key_Down});
        watch("duplicate", {Qt::CTRL | Qt::Key_D});
        watch("group", {Qt::CTRL | Qt::Key_G, Qt::Key_Return});
        watch("delete", {Qt::Key_Delete});
        watch("undo", {Qt::CTRL | Qt::Key_Z});
        watch("add a state", {Qt::Key_N, Qt::Key_Q, Qt::Key_Return});
        settle();
        report("longest freeze: routing and checking", freezes.takeLongest());
    }

    const Drawing& drawing() { return bench().drawing(); }

private:
    Canvas& canvas() { return *m_window.current().canvas(); }
    QWidget& viewport() { return *canvas().viewport(); }
    Workbench& bench() { return canvas().bench(); }
    Id middleState() { return bench().drawing().states[m_stateCount / 20 * 10 + 5].id; }

    void settle() {
        while (bench().live.routing() || !m_window.current().check().isCurrent()) {
            QTest::qWait(5);
        }
    }

    void zoomOnMiddle(double zoom) {
        canvas().zoomBy(zoom / bench().camera.zoom());
        canvas().centerOn(bench().scene.boxOf(middleState()).center());
    }

    FrameTimes timeDrag(QPoint start, Qt::MouseButton button) {
        test::beginDrag(&viewport(), start, start + QPoint(12, 12), {}, button);
        QTest::qWait(10);
        const FrameTimes times = timeFrames(viewport(), framesPerRow, [&](int frame) {
            test::moveMouse(&viewport(), start + QPoint(24, 24) + QPoint(9, 7) * frame);
        });
        test::pressKey(&canvas(), Qt::Key_Escape);
        test::releaseMouse(&viewport(), start, {}, button);
        QTest::qWait(10);
        return times;
    }

    /// A point of the viewport that is on the card of a state near the middle.
    QPoint pointOnACard() {
        for (int step = 0;; ++step) {
            const QPoint point =
                test::rectOn(canvas(), middleState()).center() + QPoint(step % 40, step / 40);
            if (bench().hitAt(canvas().mapToScene(point)).part == Hit::Part::Card) {
                return point;
            }
        }
    }

    double measureAt(const std::string& zoom) {
        QTest::qWait(10);
        const FrameTimes whole = timeFrames(viewport(), framesPerRow, [this](int) { viewport().update(); });
        const FrameTimes pan = timeDrag(viewport().rect().center(), Qt::MiddleButton);
        const FrameTimes drag = timeDrag(pointOnACard(), Qt::LeftButton);
        fmt::print("{:>6}: pan {:5.1f} ({:5.1f})   drag {:5.1f} ({:5.1f})   whole frame {:5.1f} ({:5.1f}) "
                   "ms, median (worst)\n",
                   zoom, pan.median, pan.worst, drag.median, drag.worst, whole.median, whole.worst);
        return whole.median;
    }

    int m_stateCount;
    MainWindow m_window;
};

void compareWithStockItems(const Drawing& drawing, double ourFrame) {
    const std::unique_ptr<QGraphicsView> view = stockViewOf(drawing);
    test::showAndActivate(view.get());
    view->fitInView(toQt(drawing.bounds), Qt::KeepAspectRatio);
    const FrameTimes stock = timeFrames(*view->viewport(), 5, [&](int) { view->viewport()->update(); });
    report("Qt's stock items, a whole frame when fitted", stock);
    report("speed against them", stock.median / ourFrame, "times");
}

void measureCanvas(int stateCount, const QString& folder) {
    fmt::print("\n{} states, {} transitions\n", stateCount, 2 * stateCount);
    const std::string path = (folder + "/bench.fsm.json").toStdString();
    {
        Chart chart = groupedChart(stateCount);
        report("auto layout", millisecondsOf([&] { chart = withFreshLayout(chart); }));
        if (const std::optional<Error> failure = writeFile(path, writeChart(chart))) {
            qFatal("%s", failure->message.c_str());
        }
    }
    CanvasBench bench(QString::fromStdString(path), stateCount);
    const double wholeFrame = bench.measureFrames();
    bench.measureTyping();
    bench.measureFreezes();
    report("peak memory", peakMegabytes(), "MB");
    compareWithStockItems(bench.drawing(), wholeFrame);

    Chart flat = flatChart(stateCount / 5);
    report(fmt::format("auto layout of a flat {}", stateCount / 5),
           millisecondsOf([&] { flat = withFreshLayout(flat); }));
    report("routing its edges", millisecondsOf([&] { drawChart(ChartIndex(flat)); }));
}

} // namespace
} // namespace statewick::bench

int main(int argc, char** argv) {
    const QTemporaryDir folder;
    statewick::bench::runOffScreenIn(folder.path());
    QApplication application(argc, argv);
    const int stateCount = QApplication::arguments().value(1, "5000").toInt();
    if (stateCount < 100 || stateCount % 100 != 0) {
        fmt::print(stderr, "usage: canvas-bench [STATES], in hundreds\n");
        return 2;
    }
    statewick::applyTheme(application);
    statewick::bench::measureCanvas(stateCount, folder.path());
}
