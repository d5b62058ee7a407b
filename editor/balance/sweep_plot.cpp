#include "editor/balance/sweep_plot.h"

#include "editor/balance/plot_axis.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace statewick {

SweepPlot::SweepPlot(const LiveBalance& balance) : m_balance(balance) {
    setAccessibleName(tr("Plot of the sweep"));
    connect(&balance, &LiveBalance::changed, this, qOverload<>(&QWidget::update));
}

void SweepPlot::showSweep(int sweep, int index) {
    m_sweep = sweep;
    m_case = index;
    update();
}

bool SweepPlot::hasSweep() const {
    return m_balance.results().plan && m_sweep >= 0 && m_sweep < std::ssize(m_balance.results().plan->sweep);
}

double SweepPlot::Scale::xOf(double value) const {
    const auto [least, most] = std::ranges::minmax(across);
    constexpr double inset = 24;
    return least == most
               ? plot.center().x()
               : plot.left() + inset + (plot.width() - 2 * inset) * (value - least) / (most - least);
}

SweepPlot::Scale SweepPlot::scale() const {
    const BalanceResults& results = m_balance.results();
    const BalancePlan& plan = *results.plan;
    const Json::Array& values = plan.sweep[m_sweep].value.items();
    Scale shown{.cases = std::vector<std::vector<int>>(plan.variantCount()),
                .across = {},
                .low = std::nan(""),
                .high = std::nan(""),
                .plot = QRectF(rect()).adjusted(72, 44, -24, -52)};
    const bool areNumbers = std::ranges::all_of(values, &Json::isNumber);
    for (const Json& value : values) {
        shown.across.push_back(areNumbers ? value.toDouble().value_or(0)
                                          : static_cast<double>(shown.across.size()));
    }
    int stride = 1;
    for (auto later = plan.sweep.begin() + m_sweep + 1; later != plan.sweep.end(); ++later) {
        stride *= static_cast<int>(later->value.items().size());
    }
    const int count = static_cast<int>(values.size());
    const int combinations = static_cast<int>(plan.cases.size()) / plan.variantCount();
    const int own = std::max(m_case, 0) % combinations;
    const int first = own - own / stride % count * stride;
    for (int variant = 0; variant < plan.variantCount(); ++variant) {
        for (int position = 0; position < count; ++position) {
            const int index =
                shown.cases[variant].emplace_back(variant * combinations + first + position * stride);
            const Summary& summary = results.cases[index].summaries[results.measure];
            shown.low = std::fmin(shown.low, std::fmin(summary.low, summary.mean));
            shown.high = std::fmax(shown.high, std::fmax(summary.high, summary.mean));
        }
    }
    const double margin =
        std::fmax((shown.high - shown.low) * 0.08, std::fmax(std::abs(shown.high) * 1e-3, 1e-3));
    shown.low = std::isnan(shown.low) ? 0 : shown.low - margin;
    shown.high = std::isnan(shown.high) ? 1 : shown.high + margin;
    return shown;
}

std::vector<std::vector<SweepPlot::Dot>> SweepPlot::lines() const {
    if (!hasSweep()) {
        return {};
    }
    const Scale shown = scale();
    std::vector<std::vector<Dot>> all;
    for (const std::vector<int>& cases : shown.cases) {
        std::vector<Dot>& line = all.emplace_back();
        for (std::size_t position = 0; position < cases.size(); ++position) {
            const Summary& summary =
                m_balance.results().cases[cases[position]].summaries[m_balance.results().measure];
            if (summary.count > 0) {
                line.push_back({cases[position],
                                {shown.xOf(shown.across[position]), shown.yOf(summary.mean)},
                                shown.yOf(std::fmin(summary.low, summary.mean)),
                                shown.yOf(std::fmax(summary.high, summary.mean))});
            }
        }
        std::ranges::stable_sort(line, {}, [](const Dot& dot) { return dot.mean.x(); });
    }
    return all;
}

void SweepPlot::paintAxes(QPainter& painter, const Scale& shown) const {
    const BalanceResults& results = m_balance.results();
    const Json::Member& sweep = results.plan->sweep[m_sweep];
    for (const double value :
         roundValuesBetween(shown.low, shown.high, std::max(static_cast<int>(shown.plot.height() / 40), 2))) {
        const double y = std::round(shown.yOf(value)) + 0.5;
        painter.setPen(theme().hover);
        painter.drawLine(QLineF(shown.plot.left(), y, shown.plot.right(), y));
        painter.setPen(theme().mutedText);
        painter.drawText(QRectF(0, y - 10, shown.plot.left() - 8, 20), Qt::AlignRight | Qt::AlignVCenter,
                         toQString(measureText(*results.plan, results.measure, value)));
    }
    std::vector<QRectF> taken;
    for (std::size_t position = 0; position < shown.across.size(); ++position) {
        const QString text = painter.fontMetrics().elidedText(
            toQString(sweptText(sweep.value.items()[position])), Qt::ElideRight, 90);
        const double width = painter.fontMetrics().horizontalAdvance(text) + 8;
        const QRectF box(shown.xOf(shown.across[position]) - width / 2, shown.plot.bottom() + 4, width, 18);
        if (std::ranges::none_of(taken, [&box](const QRectF& other) { return other.intersects(box); })) {
            painter.drawText(taken.emplace_back(box), Qt::AlignCenter, text);
        }
    }
    painter.setPen(theme().text);
    painter.drawText(QRectF(shown.plot.left(), shown.plot.bottom() + 24, shown.plot.width(), 20),
                     Qt::AlignCenter, toQString(sweep.key));
    painter.setPen(theme().border);
    painter.drawLine(shown.plot.bottomLeft(), shown.plot.bottomRight());
}

void SweepPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().mutedText);
    if (!hasSweep()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Add a constant under Sweep, and this shows how the measure follows it."));
        return;
    }
    const Scale shown = scale();
    const QString key = tr("Mean, and its 95% bounds");
    painter.drawText(QRectF(shown.plot.left(), 10, shown.plot.width(), 20), Qt::AlignRight | Qt::AlignVCenter,
                     key);
    const double legendEnd = shown.plot.right() - painter.fontMetrics().horizontalAdvance(key) - 12;
    paintAxes(painter, shown);
    double legend = shown.plot.left();
    int variant = 0;
    for (const std::vector<Dot>& line : lines()) {
        const QColor colour = colourOfSeries(variant);
        QPolygonF means;
        QPolygonF band;
        for (const Dot& dot : line) {
            means.append(dot.mean);
            band.append({dot.mean.x(), dot.highY});
            band.prepend({dot.mean.x(), dot.lowY});
            painter.setPen(QPen(translucent(colour, 0.6), 1));
            painter.drawLine(QLineF(dot.mean.x(), dot.lowY, dot.mean.x(), dot.highY));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(colour, 0.22));
        painter.drawPolygon(band);
        painter.setBrush(colour);
        for (const QPointF mean : means) {
            painter.drawEllipse(mean, 3, 3);
        }
        const QString title = titleOfVariant(m_balance.results().plan->cases[shown.cases[variant++].front()]);
        const double width = painter.fontMetrics().horizontalAdvance(title);
        if (shown.cases.size() > 1 && legend + width + 14 < legendEnd) {
            painter.drawEllipse(QPointF(legend + 4, 20), 4, 4);
            painter.setPen(theme().text);
            painter.drawText(QRectF(legend + 13, 10, width + 2, 20), Qt::AlignVCenter, title);
        }
        legend += width + 30;
        painter.setPen(QPen(colour, 1.5));
        painter.drawPolyline(means);
    }
}

bool SweepPlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QStringList near;
    for (const std::vector<Dot>& line : lines()) {
        for (const Dot& dot : line) {
            if (QLineF(dot.mean, help.pos()).length() < 12) {
                near.append(tr("%1: %2").arg(titleOfCase(m_balance.results().plan->cases[dot.index]),
                                             meanWithBounds(m_balance.results(), dot.index)));
            }
        }
    }
    QToolTip::showText(help.globalPos(), plainToolTip(near.mid(0, 10).join('\n')), this);
    return true;
}

} // namespace statewick
