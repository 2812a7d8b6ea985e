use serde_json::json;
use twenty48_network::file::container::{self, Dtype, Format, Tensor};
use twenty48_neural::{Net, Widths};

use crate::plain::random_net;

#[test]
fn a_network_comes_back_from_its_file() {
    let mut net = random_net("256,128", 1.0);
    (net.odds, net.training) = ("2:80,4:20".parse().unwrap(), json!({ "by": "chance" }));
    let file = net.to_bytes(&[Tensor { name: "more", dtype: Dtype::U8, bytes: &[1, 2, 3] }]);
    let read = Net::from_bytes(&file).unwrap();
    assert_eq!((read.checksum(), read.odds, read.horizon), (net.checksum(), net.odds, net.horizon));
    assert_eq!(read.training, net.training);
    assert_eq!(Net::attachment(&file, "more").unwrap(), [1, 2, 3]);
}

#[test]
fn a_file_that_is_whole_but_wrong_is_refused_by_its_cause() {
    const FORMAT: Format = Format { name: "twenty48-neural", version: 1, noun: "" };
    let weights = "128".parse::<Widths>().unwrap().weights();
    for (field, value, weight, cause) in [
        ("widths", json!([256]), 0, "do not fit its widths"),
        ("widths", json!([]), 0, "1 to 8 layers"),
        ("widths", json!([100]), 0, "multiples of 128"),
        ("widths", json!([1_u64 << 40]), 0, "up to 1024"),
        ("horizon", json!(0), 0, "horizon"),
        ("spawn", json!("2:50"), 0, "100"),
        ("failures", json!(vec![1.5; 8]), 0, "failed stages"),
        ("horizon", json!(300), 1, "first row"),
    ] {
        let mut description = json!({ "widths": [128], "horizon": 300, "spawn": "2:100", "failures": vec![0.5; 8], "training": null });
        description[field] = value;
        let tensor = Tensor { name: "weights", dtype: Dtype::I16, bytes: &vec![weight; 2 * weights] };
        let file = container::pieces(&FORMAT, &description, &[tensor]).concat();
        let message = Net::from_bytes(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
