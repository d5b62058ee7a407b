#include "editor/painting/image_export.h"

#include "core/layout/auto_layout.h"
#include "editor/painting/chart_painter.h"
#include "editor/painting/painting.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace statewick {
namespace {

constexpr int pictureMargin = 12;
constexpr double pngScale = 2;
constexpr double mostPngPixels = 40e6;
constexpr double longestPngSide = 16'000;
/// What PDF readers take.
constexpr double longestPdfSide = 14'000;

constexpr const char* pictureMark = "Drawn by Statewick";

bool hasPictureMark(std::string_view head) {
    // A PDF has it in UTF-16.
    std::string letters(head);
    std::erase(letters, '\0');
    return letters.find(pictureMark) != std::string::npos;
}

class Picture {
public:
    Picture(const Chart& chart, WorkProgress& progress) : m_title(toQString(chart.name)) {
        m_drawing = redrawChart(ChartIndex(withMissingPlaced(chart, &progress)), rootState, LabelDetail::Full,
                                {}, progress);
        m_area = toQt(m_drawing.bounds.grown(pictureMargin));
    }

    QImage thumbnail(QSize size) {
        // A chart of two states is not blown up.
        const QSizeF room =
            QSizeF(size).scaled(m_area.size().expandedTo(size), Qt::KeepAspectRatioByExpanding);
        m_area = QRectF(m_area.center() - QPointF(room.width(), room.height()) / 2, room);
        QImage image(size, QImage::Format_RGB32);
        return render(image, size) ? image : QImage();
    }

    bool writePng(QIODevice& out) {
        const double byArea = std::sqrt(mostPngPixels / (m_area.width() * m_area.height()));
        QImage image(sizeWithin(longestPngSide, std::min(pngScale, byArea)), QImage::Format_RGB32);
        image.setText("Software", pictureMark);
        return render(image, image.size()) && image.save(&out, "PNG");
    }

    bool writeSvg(QIODevice& out) {
        QSvgGenerator svg;
        svg.setOutputDevice(&out);
        svg.setSize(m_area.size().toSize());
        svg.setViewBox(QRectF({}, m_area.size()));
        svg.setResolution(96);
        svg.setDescription(pictureMark);
        return render(svg, svg.size());
    }

    bool writePdf(QIODevice& out) {
        const QSize size = sizeWithin(longestPdfSide, 1);
        QPdfWriter pdf(&out);
        pdf.setTitle(m_title);
        pdf.setCreator(pictureMark);
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(size, QPageSize::Point, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        return render(pdf, size);
    }

private:
    QSize sizeWithin(double longestSide, double scale) const {
        scale = std::min(scale, longestSide / std::max(m_area.width(), m_area.height()));
        return (m_area.size() * scale).toSize().expandedTo({1, 1});
    }

    bool render(QPaintDevice& device, QSize size) {
        QPainter painter;
        if (!painter.begin(&device)) {
            return false;
        }
        painter.fillRect(QRect({}, size), theme().canvas);
        const double zoom = std::min(size.width() / m_area.width(), size.height() / m_area.height());
        painter.scale(zoom, zoom);
        painter.translate(-m_area.topLeft());
        const bool isRaster = device.devType() == QInternal::Image;
        paintChart(painter, m_drawing, {}, everywhere, isRaster ? detailOfPicture(zoom) : Detail::Full);
        return painter.end();
    }

    QString m_title;
    Drawing m_drawing;
    QRectF m_area;
};

} // namespace

QImage renderThumbnail(const Chart& chart, QSize size) {
    WorkProgress progress;
    return Picture(chart, progress).thumbnail(size);
}

Result<OutputFile> drawPicture(const Chart& chart, const QString& path, WorkProgress* watched) {
    static const QHash<QString, bool (Picture::*)(QIODevice&)> writers{
        {"png", &Picture::writePng}, {"svg", &Picture::writeSvg}, {"pdf", &Picture::writePdf}};
    const auto failure = [&](const QString& message) {
        return Error{message.toStdString()}.in(path.toStdString());
    };
    const auto write = writers.value(QFileInfo(path).suffix().toLower());
    if (!write) {
        return failure(QCoreApplication::translate(
            "ImageExport",
            "this is no kind of picture that can be written; end the name in .png, .svg or .pdf"));
    }
    WorkProgress unwatched;
    WorkProgress& progress = watched ? *watched : unwatched;
    Picture picture(chart, progress);
    progress.expect(0);
    QBuffer bytes;
    if (!bytes.open(QIODevice::WriteOnly) || !(picture.*write)(bytes)) {
        return failure(
            QCoreApplication::translate("ImageExport", "the picture could not be drawn; try another format"));
    }
    return OutputFile{path.toStdString(), bytes.data().toStdString(), hasPictureMark};
}

} // namespace statewick
