#include "tests/bench/canvas/canvas_bench.h"

#include <QCoreApplication>

#include <sys/resource.h>

#include <algorithm>
#include <utility>

namespace statewick::bench {
namespace {

struct PaintCounter : QObject {
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    int paints = 0;
};

} // namespace

void runOffScreenIn(const QString& folder) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, folder.toUtf8());
    }
}

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

FreezeWatch::FreezeWatch() {
    QObject::connect(&m_pulse, &QTimer::timeout, [this] { beat(); });
    m_pulse.start(5);
    m_sinceBeat.start();
}

void FreezeWatch::beat() {
    m_longest = std::max(m_longest, static_cast<double>(m_sinceBeat.restart()));
}

double FreezeWatch::takeLongest() {
    beat();
    return std::exchange(m_longest, 0);
}

FrameTimes timeFrames(QWidget& viewport, int count, const std::function<void(int frame)>& step) {
    constexpr int mostTurnsOfTheLoop = 5;
    PaintCounter counter;
    viewport.installEventFilter(&counter);
    std::vector<double> times;
    for (int frame = 0; frame < count; ++frame) {
        counter.paints = 0;
        times.push_back(millisecondsOf([&] {
            step(frame);
            for (int turn = 0; turn < mostTurnsOfTheLoop; ++turn) {
                QCoreApplication::processEvents();
            }
        }));
        if (counter.paints == 0) {
            qFatal("A step painted nothing, so its time means nothing");
        }
    }
    std::ranges::sort(times);
    return {times[times.size() / 2], times.back()};
}

} // namespace statewick::bench
