import java.io.StringReader;
import java.io.StringWriter;
import java.util.concurrent.Callable;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import org.apache.xalan.processor.TransformerFactoryImpl;

/** Turns a list of orders into a sorted page. */
public class Xalan implements Callable<Object> {
    private static final String STYLE = "<x:stylesheet version='1.0' xmlns:x='http://www.w3.org/1999/XSL/Transform'>"
            + "<x:output method='html'/><x:key name='by' match='order' use='@customer'/>"
            + "<x:template match='/orders'><table><x:apply-templates><x:sort select='price' data-type='number'/>"
            + "</x:apply-templates></table></x:template>"
            + "<x:template match='order'><tr id='{@id}'><td><x:value-of select=\"translate(@customer, 'c', 'C')\"/></td>"
            + "<x:if test='price &gt; 99'><td><x:value-of select=\"sum(key('by', @customer)/price)\"/></td></x:if>"
            + "</tr></x:template></x:stylesheet>";

    @Override
    public Object call() throws TransformerException {
        StringBuilder orders = new StringBuilder("<orders>");
        for (int id = 0; id < 1000; id++) {
            orders.append("<order id='" + id + "' customer='c" + id % 97 + "'><price>" + id * 31 % 500 + "</price></order>");
        }
        StringWriter page = new StringWriter();
        new TransformerFactoryImpl().newTransformer(new StreamSource(new StringReader(STYLE)))
                .transform(new StreamSource(new StringReader(orders + "</orders>")), new StreamResult(page));
        return page.toString().hashCode();
    }
}
