#include "app/desktop/example_gallery.h"

#include "app/desktop/example_catalogue.h"
#include "core/chart/chart_reader.h"
#include "editor/painting/image_export.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/world/world_picture.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QtConcurrentMap>

#include <algorithm>

namespace statewick {
namespace {

constexpr QSize leastTileSize(196, 184);
constexpr QSize tilePictureSize(164, 112);
constexpr int systemHeadingHeight = 32;
constexpr int tileMargin = 6;
constexpr int tilePadding = 10;

/// Null for a heading, a module, or what cannot be read.
QImage previewOf(const QString& path, qreal scale) {
    if (path.endsWith(".world.json")) {
        return worldPicture(path, tilePictureSize, scale);
    }
    if (path.endsWith(".balance.json")) {
        return icon("balance", theme().accent).pixmap(tilePictureSize * 0.7, scale).toImage();
    }
    Result<ChartFile> file = readChartFile(path.toStdString());
    if (!file || file->chart.root->children.empty()) {
        return {};
    }
    // At this size a note cannot be read, and would take room from the states.
    for (const Id& note : file->chart.layout.noteIds()) {
        file->chart.layout.erase(note);
    }
    QImage picture = renderThumbnail(file->chart, tilePictureSize * scale);
    picture.setDevicePixelRatio(scale);
    return picture;
}

bool isSystemHeading(const QModelIndex& index) {
    return !index.data(ExampleGallery::PathRole).isValid();
}

class ExampleTileDelegate : public QStyledItemDelegate {
public:
    explicit ExampleTileDelegate(QListView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        // Room for the scroll bar is always left, or its coming and going would change the columns.
        const int room = std::max(m_view.width() - m_view.verticalScrollBar()->sizeHint().width() - 4,
                                  leastTileSize.width());
        if (isSystemHeading(index)) {
            return {room, systemHeadingHeight};
        }
        return {room / (room / leastTileSize.width()), leastTileSize.height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (isSystemHeading(index)) {
            return paintHeading(*painter, option, index);
        }
        const QRect card = option.rect.adjusted(tileMargin, tileMargin, -tileMargin, -tileMargin);
        const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
        const bool isLit = hasFocus || option.state.testFlag(QStyle::State_MouseOver);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(isLit ? theme().accent : theme().border, hasFocus ? 2 : 1));
        painter->setBrush(theme().canvas);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), theme().cardRadius,
                                 theme().cardRadius);

        QRect room = card.adjusted(tilePadding, tilePadding, -tilePadding, -tilePadding);
        paintPicture(*painter, {room.topLeft(), QSize(room.width(), tilePictureSize.height())}, index);
        const auto paintLastLine = [&](const QString& text, const QColor& colour, QFont::Weight weight) {
            QFont font = option.font;
            font.setWeight(weight);
            painter->setFont(font);
            painter->setPen(colour);
            painter->drawText(room, Qt::AlignBottom,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
            room.setBottom(room.bottom() - painter->fontMetrics().height() - 1);
        };
        paintLastLine(index.data(ExampleGallery::SummaryRole).toString(), theme().mutedText, QFont::Normal);
        paintLastLine(index.data().toString(), theme().text, QFont::DemiBold);
        painter->restore();
    }

private:
    static void paintHeading(QPainter& painter, const QStyleOptionViewItem& option,
                             const QModelIndex& index) {
        QRect room = option.rect.adjusted(tileMargin, 0, -tileMargin, -2);
        const auto paintWords = [&](const QString& text, const QColor& colour, QFont::Weight weight) {
            QFont font = option.font;
            font.setWeight(weight);
            painter.setFont(font);
            painter.setPen(colour);
            painter.drawText(room, Qt::AlignBottom,
                             painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
            room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text) + tilePadding);
        };
        painter.save();
        paintWords(index.data().toString(), theme().text, QFont::DemiBold);
        paintWords(index.data(ExampleGallery::SummaryRole).toString(), theme().mutedText, QFont::Normal);
        painter.restore();
    }

    static void paintPicture(QPainter& painter, const QRect& room, const QModelIndex& index) {
        const QVariant data = index.data(ExampleGallery::PictureRole);
        const auto picture = data.value<QImage>();
        QRect place({}, picture.isNull() ? QSize(44, 44) : picture.deviceIndependentSize().toSize());
        place.moveCenter(room.center());
        if (!picture.isNull()) {
            painter.drawImage(place.topLeft(), picture);
        } else if (data.isValid()) {
            icon("module", theme().mutedText).paint(&painter, place);
        }
    }

    const QListView& m_view;
};

} // namespace

ExampleGallery::ExampleGallery() {
    setAccessibleName(tr("Examples"));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new ExampleTileDelegate(*this));
    const auto add = [this](const QString& title, const QString& summary) {
        auto* added = new QListWidgetItem(title, this);
        added->setData(SummaryRole, summary);
        added->setData(Qt::AccessibleDescriptionRole, summary);
        return added;
    };
    for (const GameSystem& system : gameSystems()) {
        add(system.title, system.summary)->setFlags(Qt::NoItemFlags);
        for (const Example& example : system.examples) {
            add(example.title, example.summary)->setData(PathRole, example.path);
        }
    }
    m_thread.setMaxThreadCount(1);
    connect(&m_previews, &QFutureWatcherBase::resultReadyAt, this, &ExampleGallery::showPreview);
}

ExampleGallery::~ExampleGallery() {
    m_previews.cancel();
}

void ExampleGallery::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (const std::pair wanted(theme().isDark, devicePixelRatio()); m_drawnFor != wanted) {
        m_drawnFor = wanted;
        drawPreviews();
    }
}

void ExampleGallery::hideEvent(QHideEvent* event) {
    // The chart that has been opened needs the processor more.
    if (m_previews.isRunning()) {
        m_previews.cancel();
        m_drawnFor.reset();
    }
    QListWidget::hideEvent(event);
}

void ExampleGallery::drawPreviews() {
    QStringList paths;
    for (int row = 0; row < count(); ++row) {
        paths.append(item(row)->data(PathRole).toString());
    }
    const auto draw = [scale = devicePixelRatio()](const QString& path) { return previewOf(path, scale); };
    m_previews.cancel();
    m_previews.setFuture(QtConcurrent::mapped(&m_thread, std::move(paths), draw));
}

void ExampleGallery::showPreview(int row) {
    item(row)->setData(PictureRole, m_previews.resultAt(row));
}

} // namespace statewick
