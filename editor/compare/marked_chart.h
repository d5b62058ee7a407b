#pragma once

#include "editor/document/chart_document.h"

#include <QStackedWidget>

namespace statewick {

class Canvas;

/// A chart that can be looked at but not edited, with some of its elements marked by a colour and a sign.
class MarkedChart : public QStackedWidget {
    Q_OBJECT

public:
    enum class Mark : std::uint8_t { Added, Removed, Changed, Disputed };
    using Marks = std::unordered_map<Id, Mark>;

    explicit MarkedChart(const QString& name);
    ~MarkedChart() override;

    /// `path` is where its included charts are looked for.
    void show(Chart chart, const std::string& path, Marks marks);
    /// Brings it into view, and outlines it.
    void reveal(const Id& id);
    /// The area that those of them which it has are drawn in.
    QRectF extentOf(const std::vector<Id>& ids) const;
    /// Fills the view with an area and its surroundings. An empty one leaves the whole chart in view.
    void frame(const QRectF& area);
    const Marks& marks() const { return m_marks; }
    /// Null until there is a chart.
    Canvas* canvas() const;

    /// The sign that a mark has on the canvas, for a list.
    static QIcon iconOf(Mark mark);

signals:
    void clicked(const statewick::Id& id);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Shown;

    Marks m_marks;
    std::unique_ptr<Shown> m_shown;
    QPoint m_pressed;
};

} // namespace statewick
