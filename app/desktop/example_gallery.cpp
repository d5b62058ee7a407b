#include "app/desktop/example_gallery.h"

#include "app/desktop/file_commands.h"
#include "core/chart/chart_index.h"
#include "core/chart/chart_reader.h"
#include "editor/canvas/image_export.h"
#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QCoreApplication>
#include <QDir>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QtConcurrentMap>

#include <algorithm>

namespace statewick {
namespace {

constexpr QSize leastTileSize(196, 184);
constexpr QSize tilePictureSize(164, 112);
constexpr int tileMargin = 6;
constexpr int tilePadding = 10;

ExamplePreview previewOf(const QString& path, qreal scale) {
    const Result<ChartFile> file = readChartFile(path.toStdString());
    if (!file) {
        return {{}, ExampleGallery::tr("Cannot be read")};
    }
    const int states = ChartIndex(file->chart).tree().size() - 1;
    if (states == 0) {
        return {{}, ExampleGallery::tr("Declarations to share")};
    }
    QImage picture = renderThumbnail(file->chart, tilePictureSize * scale);
    picture.setDevicePixelRatio(scale);
    const QString summary =
        states == 1 ? ExampleGallery::tr("1 state") : ExampleGallery::tr("%1 states").arg(states);
    return {picture, summary};
}

/// `chop-wood` reads as `Chop wood`.
QString exampleTitle(const QFileInfo& file) {
    const QString words = file.baseName().replace('-', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

class ExampleTileDelegate : public QStyledItemDelegate {
public:
    explicit ExampleTileDelegate(QListView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return m_view.gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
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
    setGridSize(leastTileSize);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new ExampleTileDelegate(*this));
    for (const QFileInfo& file : exampleFiles()) {
        (new QListWidgetItem(exampleTitle(file), this))->setData(PathRole, file.filePath());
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

void ExampleGallery::resizeEvent(QResizeEvent* event) {
    // Room for the scroll bar is always left, or its coming and going would change the columns.
    const int room = width() - verticalScrollBar()->sizeHint().width() - 2;
    const int columns = std::max(1, room / leastTileSize.width());
    setGridSize({std::max(room / columns, leastTileSize.width()), leastTileSize.height()});
    QListWidget::resizeEvent(event);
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
    const ExamplePreview preview = m_previews.resultAt(row);
    item(row)->setData(PictureRole, preview.picture);
    item(row)->setData(SummaryRole, preview.summary);
    item(row)->setData(Qt::AccessibleDescriptionRole, preview.summary);
}

} // namespace statewick
