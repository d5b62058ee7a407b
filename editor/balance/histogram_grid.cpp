#include "editor/balance/histogram_grid.h"

#include "editor/balance/plot_axis.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace statewick {
namespace {

constexpr QSizeF leastCell(230, 150);
constexpr double tallestCell = 340;
constexpr double outlierRow = 14;

QRectF plotIn(const QRectF& cell) {
    return cell.adjusted(20, 34, -20, -(outlierRow + 24));
}

bool isSameTarget(const HistogramGrid::Target& one, const HistogramGrid::Target& other) {
    return one.index == other.index && one.bin == other.bin && one.run == other.run;
}

} // namespace

HistogramGrid::HistogramGrid(const LiveBalance& balance) : m_balance(balance) {
    setAccessibleName(tr("Histograms"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
    verticalScrollBar()->setSingleStep(30);
    connect(&balance, &LiveBalance::changed, this, &HistogramGrid::arrange);
}

void HistogramGrid::arrange() {
    const int fitting = std::max(static_cast<int>(viewport()->width() / leastCell.width()), 1);
    const int variants = results().plan ? results().plan->variantCount() : 1;
    m_hasColumnPerVariant = variants > 1 && variants <= fitting;
    m_columns = m_hasColumnPerVariant
                    ? variants
                    : std::clamp(caseCount() / (caseCount() > fitting ? 1 : 2), 1, std::min(fitting, 3));
    const int rows = std::max((caseCount() + m_columns - 1) / m_columns, 1);
    m_cell = {1.0 * viewport()->width() / m_columns,
              std::clamp(std::floor(1.0 * viewport()->height() / rows), leastCell.height(), tallestCell)};
    verticalScrollBar()->setRange(0, static_cast<int>(rows * m_cell.height()) - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    m_highestShare = 1e-9;
    for (int index = 0; index < caseCount(); ++index) {
        for (const Histogram::Bar& bar : results().histograms[index].bars) {
            m_highestShare =
                std::max(m_highestShare, 1.0 * bar.runs / std::max(results().cases[index].runs, 1));
        }
    }
    if (m_pointed && m_pointed->index >= caseCount()) {
        m_pointed.reset();
    }
    viewport()->update();
}

void HistogramGrid::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

QRectF HistogramGrid::cellOf(int index) const {
    const int rows = (caseCount() + m_columns - 1) / m_columns;
    const int column = m_hasColumnPerVariant ? index / rows : index % m_columns;
    const int row = m_hasColumnPerVariant ? index % rows : index / m_columns;
    return {QPointF(column * m_cell.width(), row * m_cell.height() - verticalScrollBar()->value()), m_cell};
}

double HistogramGrid::placeOf(double value, const QRectF& plot) const {
    const Bins& bins = results().bins;
    // A bar for one whole number stands over it.
    const bool isCentred =
        bins.count == 1 ||
        (bins.width == 1 && results().plan->typeOfMeasure(results().measure) != Type::Float);
    return plot.left() +
           plot.width() * ((value - bins.first) / bins.width + (isCentred ? 0.5 : 0)) / bins.count;
}

std::vector<HistogramGrid::Target> HistogramGrid::targetsOf(int index) const {
    const QRectF plot = plotIn(cellOf(index));
    const Histogram& histogram = results().histograms[index];
    const double width = plot.width() / results().bins.count;
    std::vector<Target> targets;
    for (int bin = 0; bin < results().bins.count; ++bin) {
        if (const Histogram::Bar& bar = histogram.bars[bin]; bar.runs > 0) {
            targets.push_back({index,
                               bar.run,
                               {plot.left() + bin * width, plot.top(), width, plot.height()},
                               bin,
                               results().bins.beginOf(bin)});
        }
    }
    for (const Histogram::Outlier& outlier : histogram.outliers) {
        targets.push_back({index,
                           outlier.run,
                           {placeOf(outlier.value, plot) - 5, plot.bottom() + 1, 10, outlierRow},
                           -1,
                           outlier.value});
    }
    return targets;
}

std::optional<HistogramGrid::Target> HistogramGrid::targetAt(QPointF point) const {
    std::optional<Target> nearest;
    const auto distanceTo = [point](const Target& target) {
        return std::abs(target.area.center().x() - point.x());
    };
    for (int index = 0; index < caseCount(); ++index) {
        for (const Target& target :
             cellOf(index).contains(point) ? targetsOf(index) : std::vector<Target>()) {
            if (target.area.contains(point) && (!nearest || distanceTo(target) < distanceTo(*nearest))) {
                nearest = target;
            }
        }
    }
    return nearest;
}

QString HistogramGrid::describe(const Target& target) const {
    const BalancePlan& plan = *results().plan;
    const auto text = [&](double value) { return toQString(runValueText(plan, results().measure, value)); };
    const QString run = toQString(withThousands(target.run + 1));
    if (target.bin < 0) {
        return tr("An outlier: %1.\nClick to open run %2.").arg(text(target.value), run);
    }
    const Bins& bins = results().bins;
    const int runs = results().histograms[target.index].bars[target.bin].runs;
    const bool isOneValue =
        bins.count == 1 || (bins.width == 1 && plan.typeOfMeasure(results().measure) != Type::Float);
    const QString range =
        isOneValue ? text(target.value)
                   : tr("From %1 to under %2").arg(text(target.value), text(target.value + bins.width));
    return tr("%1: %2 of the runs, which is %3.\nClick to open one of them, run %4.")
        .arg(range, toQString(withThousands(runs)),
             toQString(shareText(1.0 * runs / results().cases[target.index].runs)), run);
}

void HistogramGrid::paintAxis(QPainter& painter, const QRectF& plot) const {
    const Bins& bins = results().bins;
    const Type type = results().plan->typeOfMeasure(results().measure);
    painter.setPen(theme().border);
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());
    painter.setPen(theme().mutedText);
    for (const double value :
         bins.count == 1
             ? std::vector{bins.first}
             : roundValuesBetween(bins.first, bins.beginOf(bins.count),
                                  std::max(static_cast<int>(plot.width() / 55), 2), type != Type::Float)) {
        if (const double x = placeOf(value, plot); x <= plot.right() + 1) {
            painter.drawText(QRectF(x - 50, plot.bottom() + outlierRow, 100, 16), Qt::AlignCenter,
                             toQString(runValueText(*results().plan, results().measure, value)));
        }
    }
}

void HistogramGrid::paintCase(QPainter& painter, int index) const {
    const QRectF cell = cellOf(index);
    const QRectF plot = plotIn(cell);
    const CaseResult& result = results().cases[index];
    const QColor colour = colourOfSeries(index / (caseCount() / results().plan->variantCount()));
    QFont font = this->font();
    font.setPixelSize(11);
    painter.setFont(font);
    const QRectF heading(plot.left(), cell.top() + 8, plot.width(), 20);
    const QString mean = tr("mean %1").arg(meanWithBounds(results(), index));
    const double roomOfMean =
        std::min<double>(painter.fontMetrics().horizontalAdvance(mean), plot.width() * 0.62);
    painter.setPen(theme().mutedText);
    painter.drawText(
        heading, Qt::AlignRight | Qt::AlignVCenter,
        painter.fontMetrics().elidedText(mean, Qt::ElideRight, static_cast<int>(roomOfMean) + 1));
    if (result.runs > 0) {
        paintAxis(painter, plot);
    }
    font = this->font();
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    painter.setPen(theme().text);
    painter.drawText(heading, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(titleOfCase(results().plan->cases[index]),
                                                      Qt::ElideRight,
                                                      static_cast<int>(plot.width() - roomOfMean - 8)));
    for (const Target& target : targetsOf(index)) {
        const bool isPointed = m_pointed && isSameTarget(*m_pointed, target);
        if (target.bin < 0) {
            painter.setPen(QPen(isPointed ? theme().text : colour, 1.4));
            painter.setBrush(isPointed ? theme().text : theme().panel);
            painter.drawEllipse(target.area.center(), 3, 3);
            continue;
        }
        const double share = 1.0 * results().histograms[index].bars[target.bin].runs / result.runs;
        const double gap = std::max(target.area.width() > 5 ? 0.6 : 0, target.area.width() / 2 - 36);
        QRectF bar = target.area.adjusted(gap, 0, -gap, 0);
        bar.setTop(bar.bottom() - std::max(plot.height() * share / m_highestShare, 1.5));
        if (isPointed) {
            painter.fillRect(target.area, theme().hover);
        }
        painter.fillRect(bar, isPointed ? blended(colour, theme().text, 0.35) : colour);
    }
    if (const double value = result.summaries[results().measure].mean;
        std::isfinite(value) && results().bins.count > 2) {
        painter.setPen(QPen(theme().text, 1, Qt::DashLine));
        painter.drawLine(QLineF(placeOf(value, plot), plot.top(), placeOf(value, plot), plot.bottom()));
    }
}

void HistogramGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < caseCount(); ++index) {
        if (cellOf(index).intersects(viewport()->rect())) {
            paintCase(painter, index);
        }
    }
}

void HistogramGrid::point(const std::optional<Target>& target) {
    m_pointed = target;
    viewport()->setCursor(target ? Qt::PointingHandCursor : Qt::ArrowCursor);
    viewport()->update();
}

bool HistogramGrid::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        const std::optional<Target> target = targetAt(help.pos());
        QToolTip::showText(help.globalPos(), target ? plainToolTip(describe(*target)) : QString(), viewport(),
                           target ? target->area.toRect() : QRect());
        return true;
    }
    if (event->type() == QEvent::Leave) {
        point({});
    } else if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease) {
        const auto& mouse = static_cast<const QMouseEvent&>(*event);
        const std::optional<Target> target = targetAt(mouse.position());
        point(target);
        if (target && event->type() == QEvent::MouseButtonRelease && mouse.button() == Qt::LeftButton) {
            emit runWanted(target->index, target->run);
        }
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void HistogramGrid::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (m_pointed && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit runWanted(m_pointed->index, m_pointed->run);
        return;
    }
    if (key < Qt::Key_Left || key > Qt::Key_Down || caseCount() == 0) {
        return QAbstractScrollArea::keyPressEvent(event);
    }
    const int down = key == Qt::Key_Down ? 1 : key == Qt::Key_Up ? -1 : 0;
    const int index = m_pointed ? std::clamp(m_pointed->index + down, 0, caseCount() - 1) : 0;
    verticalScrollBar()->setValue(verticalScrollBar()->value() +
                                  static_cast<int>(cellOf(index).center().y()) - viewport()->height() / 2);
    const std::vector<Target> targets = targetsOf(index);
    if (targets.empty()) {
        return;
    }
    const auto found = std::ranges::find_if(
        targets, [this](const Target& each) { return m_pointed && isSameTarget(each, *m_pointed); });
    const std::ptrdiff_t place = found == targets.end() ? 0
                                                        : found - targets.begin() +
                                                              (key == Qt::Key_Right  ? 1
                                                               : key == Qt::Key_Left ? -1
                                                                                     : 0);
    const Target& target = targets[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(targets) - 1)];
    point(target);
    setAccessibleDescription(describe(target));
    QToolTip::showText(viewport()->mapToGlobal(target.area.bottomLeft().toPoint()),
                       plainToolTip(describe(target)), this);
}

} // namespace statewick
