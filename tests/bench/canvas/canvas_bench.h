#pragma once

#include "core/drawing/drawing.h"

#include <QElapsedTimer>
#include <QGraphicsView>
#include <QTimer>

#include <functional>

namespace statewick::bench {

inline constexpr QSize benchViewport(1920, 1080);

/// In groups of ten, with two transitions for each state. It has no layout.
Chart groupedChart(int stateCount);
/// With two transitions for each state, one in ten of them to any other.
Chart flatChart(int stateCount);

/// Before the application is made: no display, and none of the user's own settings.
void runOffScreenIn(const QString& folder);

double peakMegabytes();
double millisecondsOf(const std::function<void()>& work);

struct FrameTimes {
    double median = 0;
    double worst = 0;
};

/// Times `step` together with the painting that it causes. Stops the program if a step paints nothing.
FrameTimes timeFrames(QWidget& viewport, int count, const std::function<void(int frame)>& step);

/// Notes the longest time for which the event loop did not turn, so that the window showed no sign of life.
class FreezeWatch {
public:
    FreezeWatch();

    /// In milliseconds, since the last call.
    double takeLongest();

private:
    void beat();

    QTimer m_pulse;
    QElapsedTimer m_sinceBeat;
    double m_longest = 0;
};

/// A view, with its scene, that has one of Qt's stock items for each box, text and line of a drawing.
std::unique_ptr<QGraphicsView> stockViewOf(const Drawing& drawing);

} // namespace statewick::bench
