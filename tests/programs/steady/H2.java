import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;

/** Fills a database in memory, changes it and queries it. */
public class H2 implements Callable<Object> {
    @Override
    public Object call() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:"); Statement sql = connection.createStatement()) {
            sql.execute("create table orders(id int primary key, customer varchar(20), price decimal(9, 2))");
            sql.execute("create index customers on orders(customer)");
            PreparedStatement insert = connection.prepareStatement("insert into orders values(?, ?, ?)");
            for (int id = 0; id < 1000; id++) {
                insert.setInt(1, id);
                insert.setString(2, "customer" + id % 97);
                insert.setInt(3, id * 31 % 500);
                insert.execute();
            }
            long sum = 0;
            for (int customer = 0; customer < 30; customer++) {
                sql.execute("update orders set price = price * 2 where customer = 'customer" + customer + "'");
                ResultSet rows = sql.executeQuery("select a.customer, sum(b.price) from orders a join orders b"
                        + " on a.customer = b.customer where a.id < " + customer + " group by a.customer order by 2");
                while (rows.next()) {
                    sum += rows.getLong(2);
                }
            }
            return sum;
        }
    }
}
